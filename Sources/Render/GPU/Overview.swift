// GPU paints the CPU back end's display list with compute kernels.
//
// No pixel has two writers, so a device repeats its bytes, and they stay within a few levels of the processor's.
