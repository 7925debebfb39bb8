// Declares the keyword for instancing from the Entities package, which only Unity can feed.
