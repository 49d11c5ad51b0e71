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
  let fence = GPUFence(in: context)
  while try !fence.wait(seconds: 1) {}
  #expect(Array(returned.memory.bindMemory(to: Int32.self)) == (0..<8).map { $0 * $0 + 100 })
  made.write([Int32(7)], at: 4)
  #expect(try made.read(count: 3) == [100, 7, 104] as [Int32])
}

@Test func `a shader that does not compile gives the driver's log`() throws {
  let context = try softwareContext()
  let error = #expect(throws: Diagnostic.self) {
    try GPUProgram(compute: "#version 450\nvoid main() { misspelt = 1; }", in: context)
  }
  #expect(error?.message.contains("misspelt") == true)
}

@Test func `exhausted memory is an error, and stays one`() throws {
  let context = try softwareContext()
  #expect(#expect(throws: Diagnostic.self) { try GPUBuffer(bytes: 1 << 50, in: context) }?.rule == "gpu-memory")
  #expect(#expect(throws: Diagnostic.self) { try GPUFence(in: context).wait(seconds: 0) }?.rule == "gpu-memory")
}

@Test func `a refused command is an error`() throws {
  let context = try softwareContext()
  try GPUBuffer(bytes: 4, in: context).write([1, 2] as [Int32])
  #expect(#expect(throws: Diagnostic.self) { try context.check() }?.rule == "gpu-failed")
}

@Test func `cards are found by their files`() throws {
  try withTemporaryFolder { folder in
    #expect(GPUDevice.files(in: folder) == [])
    _ = try makeFolders(folder + "/dri")
    for name in ["nvidia0", "nvidiactl", "dri/renderD128", "dri/card0"] { try writeFile([], to: "\(folder)/\(name)") }
    #expect(GPUDevice.files(in: folder) == [folder + "/dri/renderD128", folder + "/nvidia0"])
  }
}
