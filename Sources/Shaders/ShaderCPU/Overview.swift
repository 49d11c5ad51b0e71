// ShaderCPU runs the shader IR on the processor, in an interpreter or as native code that clang compiles.
//
// The two give the same bytes, keep all reads in bounds, and stop a loop that does not end.
