// ShaderGLSL prints the shader IR as GLSL for the GPU back end.
//
// The printed code is `precise`, so that a device gives the processor's bits.
