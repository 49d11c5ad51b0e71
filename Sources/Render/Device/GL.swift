import CGL
import FlipbookCore

/// The functions of OpenGL 4.5 that are used. They act on the context that is current on the calling thread.
struct GL {
  let getError: PFNGLGETERRORPROC
  let getGraphicsResetStatus: PFNGLGETGRAPHICSRESETSTATUSPROC
  let getString: PFNGLGETSTRINGPROC
  let getIntegerv: PFNGLGETINTEGERVPROC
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
  let dispatchCompute: PFNGLDISPATCHCOMPUTEPROC
  let createBuffers: PFNGLCREATEBUFFERSPROC
  let deleteBuffers: PFNGLDELETEBUFFERSPROC
  let namedBufferStorage: PFNGLNAMEDBUFFERSTORAGEPROC
  let mapNamedBufferRange: PFNGLMAPNAMEDBUFFERRANGEPROC
  let namedBufferSubData: PFNGLNAMEDBUFFERSUBDATAPROC
  let getNamedBufferSubData: PFNGLGETNAMEDBUFFERSUBDATAPROC
  let copyNamedBufferSubData: PFNGLCOPYNAMEDBUFFERSUBDATAPROC
  let bindBufferRange: PFNGLBINDBUFFERRANGEPROC

  init(_ find: EntryPoints) throws(Diagnostic) {
    getError = try find.function("glGetError")
    getGraphicsResetStatus = try find.function("glGetGraphicsResetStatus")
    getString = try find.function("glGetString")
    getIntegerv = try find.function("glGetIntegerv")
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
    dispatchCompute = try find.function("glDispatchCompute")
    createBuffers = try find.function("glCreateBuffers")
    deleteBuffers = try find.function("glDeleteBuffers")
    namedBufferStorage = try find.function("glNamedBufferStorage")
    mapNamedBufferRange = try find.function("glMapNamedBufferRange")
    namedBufferSubData = try find.function("glNamedBufferSubData")
    getNamedBufferSubData = try find.function("glGetNamedBufferSubData")
    copyNamedBufferSubData = try find.function("glCopyNamedBufferSubData")
    bindBufferRange = try find.function("glBindBufferRange")
  }
}
