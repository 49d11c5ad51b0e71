import FlipbookCore
import FlipbookPlatform
import Testing

@testable import FlipbookDevice

private func softwareContext() throws -> GPUContext {
  try GPUContext(try #require(try GPUDevice.all().first { $0.isSoftware }))
}

private let squares = """
  #version 450
  layout(local_size_x = 4) in;
  layout(location = 0) uniform ivec4 shift;
  layout(std430, binding = 0) buffer In { int given[]; };
  layout(std430, binding = 1) buffer Out { int made[]; };
  void main() { uint i = gl_GlobalInvocationID.x; made[i] = given[i] * given[i] + shift.y; }
  """

@Test func `a software device says so`() throws {
  let context = try softwareContext()
  #expect(context.isSoftware)
  #expect(context.name.hasPrefix("llvmpipe"))
}

@Test func `a program reads and writes mapped buffers`() throws {
  let context = try softwareContext()
  let given = try GPUBuffer(bytes: 32, .upload, in: context)
  let made = try GPUBuffer(bytes: 32, in: context)
  let returned = try GPUBuffer(bytes: 32, .readBack, in: context)
  [Int32](0..<8).withUnsafeBytes { given.memory.copyMemory(from: $0) }
  given.bind(at: 0)
  made.bind(at: 1)
  let program = try GPUProgram(compute: squares, in: context)
  program.set(0, SIMD4<Int32>(0, 100, 0, 0))
  program.dispatch(2)
  context.barrier()
  made.copy(to: returned)
  try GPUFence(in: context).wait()
  #expect(Array(returned.memory.bindMemory(to: Int32.self)) == (0..<8).map { $0 * $0 + 100 })
  made.clear()
  made.write([Int32(7)], at: 4)
  #expect(try made.read(count: 3) == [0, 7, 0] as [Int32])
}

@Test(arguments: GPUTexture.Format.allCases) func `a texture keeps its bytes`(format: GPUTexture.Format) throws {
  let context = try softwareContext()
  let texture = try GPUTexture(width: 3, height: 2, format, in: context)
  let bytes = (1...texture.size).map { UInt8($0) }
  texture.write(bytes)
  let buffer = try GPUBuffer(bytes: texture.size, in: context)
  texture.copy(to: buffer)
  #expect(try buffer.read(count: texture.size) == bytes)
}

@Test func `a program samples one texture into another`() throws {
  let context = try softwareContext()
  let source = try GPUTexture(width: 2, height: 1, .rgba32f, in: context)
  let target = try GPUTexture(width: 1, height: 1, .rgba32f, in: context)
  source.write([SIMD4<Float>(0, 1, 2, 3), SIMD4(4, 5, 6, 7)])
  source.bindSampler(at: 0)
  target.bindImage(at: 0)
  let text = """
    #version 450
    layout(local_size_x = 1) in;
    layout(location = 0) uniform vec4 place;
    layout(binding = 0) uniform sampler2D source;
    layout(binding = 0, rgba32f) uniform image2D target;
    void main() { imageStore(target, ivec2(0), texture(source, place.xy)); }
    """
  let program = try GPUProgram(compute: text, in: context)
  program.set(0, SIMD4<Float>(0.5, 0.5, 0, 0))
  program.dispatch(1)
  context.barrier()
  let buffer = try GPUBuffer(bytes: 16, in: context)
  target.copy(to: buffer)
  #expect(try buffer.read(count: 4) == [2, 3, 4, 5] as [Float])
}

@Test func `a context moves between threads`() throws {
  let context = try softwareContext()
  let buffer = try GPUBuffer([5, 6] as [Int32], in: context)
  #expect(throws: Diagnostic.self) { try onDeepStack { try context.makeCurrent() } }
  context.release()
  let values: [Int32] = try onDeepStack {
    try context.makeCurrent()
    defer { context.release() }
    return try buffer.read(count: 2)
  }
  #expect(values == [5, 6])
}

@Test func `a shader that does not compile gives the driver's log`() throws {
  let context = try softwareContext()
  let fault = #expect(throws: Diagnostic.self) {
    try GPUProgram(compute: "#version 450\nvoid main() { misspelt = 1; }", in: context)
  }
  #expect(fault?.message.contains("misspelt") == true)
}

@Test func `exhausted memory is an error, and stays one`() throws {
  let context = try softwareContext()
  #expect(#expect(throws: Diagnostic.self) { try GPUBuffer(bytes: 1 << 50, in: context) }?.rule == "gpu-memory")
  #expect(#expect(throws: Diagnostic.self) { try GPUFence(in: context).wait() }?.rule == "gpu-memory")
}

@Test func `a refused command and an oversized texture are errors`() throws {
  let context = try softwareContext()
  #expect(throws: Diagnostic.self) { try GPUTexture(width: 1 << 40, height: 1, .r8, in: context) }
  try context.check()
  try GPUBuffer(bytes: 4, in: context).write([1, 2] as [Int32])
  #expect(#expect(throws: Diagnostic.self) { try context.check() }?.rule == "gpu-failure")
}

@Test func `cards are found by their files`() throws {
  try withTemporaryFolder { folder in
    #expect(GPUDevice.files(in: folder) == [])
    _ = try makeFolders(folder + "/dri")
    for name in ["nvidia0", "nvidiactl", "dri/renderD128", "dri/card0"] { try writeFile([], to: "\(folder)/\(name)") }
    #expect(GPUDevice.files(in: folder) == [folder + "/dri/renderD128", folder + "/nvidia0"])
  }
}
