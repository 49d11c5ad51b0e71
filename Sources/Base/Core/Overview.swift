// Core holds the values that every phase shares: geometry, paths, colour, exact time, digests, limits and diagnostics.
//
// It calls nothing outside the process, and its results are the same on every machine.
