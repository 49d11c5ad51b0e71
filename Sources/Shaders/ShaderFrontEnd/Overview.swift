// ShaderFrontEnd compiles Metal and GLSL to the shader IR.
//
// All calls are inlined, and no text of the source reaches the IR.
