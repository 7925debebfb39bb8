//! Ports whole Unity projects on disk with shaderport.
