// API is the public library, whose module is `Flipbook`.
//
// Its declarations are promised to users, and it exposes no type of another module.
