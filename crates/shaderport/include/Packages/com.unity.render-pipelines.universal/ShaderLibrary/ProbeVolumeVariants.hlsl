// Declares the keywords for probe volumes, which only Unity can feed.
