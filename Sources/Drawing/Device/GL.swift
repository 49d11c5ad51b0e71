import CGL
import FlipbookCore

/// The functions of OpenGL 4.5 that are used. They act on the context that is current on the calling thread.
struct GL {
  let getError: PFNGLGETERRORPROC
  let getGraphicsResetStatus: PFNGLGETGRAPHICSRESETSTATUSPROC
  let getString: PFNGLGETSTRINGPROC
  let getIntegerv: PFNGLGETINTEGERVPROC
  let pixelStorei: PFNGLPIXELSTOREIPROC
  let flush: PFNGLFLUSHPROC
  let memoryBarrier: PFNGLMEMORYBARRIERPROC
  let fenceSync: PFNGLFENCESYNCPROC
  let clientWaitSync: PFNGLCLIENTWAITSYNCPROC
  let deleteSync: PFNGLDELETESYNCPROC
  let createShaderProgramv: PFNGLCREATESHADERPROGRAMVPROC
  let getProgramiv: PFNGLGETPROGRAMIVPROC
  let getProgramInfoLog: PFNGLGETPROGRAMINFOLOGPROC
  let deleteProgram: PFNGLDELETEPROGRAMPROC
  let useProgram: PFNGLUSEPROGRAMPROC
  let programUniform4i: PFNGLPROGRAMUNIFORM4IPROC
  let programUniform4f: PFNGLPROGRAMUNIFORM4FPROC
  let dispatchCompute: PFNGLDISPATCHCOMPUTEPROC
  let createBuffers: PFNGLCREATEBUFFERSPROC
  let deleteBuffers: PFNGLDELETEBUFFERSPROC
  let namedBufferStorage: PFNGLNAMEDBUFFERSTORAGEPROC
  let mapNamedBufferRange: PFNGLMAPNAMEDBUFFERRANGEPROC
  let namedBufferSubData: PFNGLNAMEDBUFFERSUBDATAPROC
  let getNamedBufferSubData: PFNGLGETNAMEDBUFFERSUBDATAPROC
  let clearNamedBufferData: PFNGLCLEARNAMEDBUFFERDATAPROC
  let copyNamedBufferSubData: PFNGLCOPYNAMEDBUFFERSUBDATAPROC
  let bindBuffer: PFNGLBINDBUFFERPROC
  let bindBufferRange: PFNGLBINDBUFFERRANGEPROC
  let createTextures: PFNGLCREATETEXTURESPROC
  let deleteTextures: PFNGLDELETETEXTURESPROC
  let textureStorage2D: PFNGLTEXTURESTORAGE2DPROC
  let textureParameteri: PFNGLTEXTUREPARAMETERIPROC
  let textureSubImage2D: PFNGLTEXTURESUBIMAGE2DPROC
  let getTextureImage: PFNGLGETTEXTUREIMAGEPROC
  let bindImageTexture: PFNGLBINDIMAGETEXTUREPROC
  let bindTextureUnit: PFNGLBINDTEXTUREUNITPROC

  init(_ find: EntryPoints) throws(Diagnostic) {
    getError = try find.function("glGetError")
    getGraphicsResetStatus = try find.function("glGetGraphicsResetStatus")
    getString = try find.function("glGetString")
    getIntegerv = try find.function("glGetIntegerv")
    pixelStorei = try find.function("glPixelStorei")
    flush = try find.function("glFlush")
    memoryBarrier = try find.function("glMemoryBarrier")
    fenceSync = try find.function("glFenceSync")
    clientWaitSync = try find.function("glClientWaitSync")
    deleteSync = try find.function("glDeleteSync")
    createShaderProgramv = try find.function("glCreateShaderProgramv")
    getProgramiv = try find.function("glGetProgramiv")
    getProgramInfoLog = try find.function("glGetProgramInfoLog")
    deleteProgram = try find.function("glDeleteProgram")
    useProgram = try find.function("glUseProgram")
    programUniform4i = try find.function("glProgramUniform4i")
    programUniform4f = try find.function("glProgramUniform4f")
    dispatchCompute = try find.function("glDispatchCompute")
    createBuffers = try find.function("glCreateBuffers")
    deleteBuffers = try find.function("glDeleteBuffers")
    namedBufferStorage = try find.function("glNamedBufferStorage")
    mapNamedBufferRange = try find.function("glMapNamedBufferRange")
    namedBufferSubData = try find.function("glNamedBufferSubData")
    getNamedBufferSubData = try find.function("glGetNamedBufferSubData")
    clearNamedBufferData = try find.function("glClearNamedBufferData")
    copyNamedBufferSubData = try find.function("glCopyNamedBufferSubData")
    bindBuffer = try find.function("glBindBuffer")
    bindBufferRange = try find.function("glBindBufferRange")
    createTextures = try find.function("glCreateTextures")
    deleteTextures = try find.function("glDeleteTextures")
    textureStorage2D = try find.function("glTextureStorage2D")
    textureParameteri = try find.function("glTextureParameteri")
    textureSubImage2D = try find.function("glTextureSubImage2D")
    getTextureImage = try find.function("glGetTextureImage")
    bindImageTexture = try find.function("glBindImageTexture")
    bindTextureUnit = try find.function("glBindTextureUnit")
  }
}
