// Raster turns paths into exact coverage, and holds the SIMD lanes and pixel formats of the CPU back end.
//
// Each x86 kernel has a portable twin that gives the same bytes. Call `requireSupportedProcessor` before any of it.
