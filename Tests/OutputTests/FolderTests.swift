import FlipbookCore
import FlipbookOutput
import Testing

struct FolderTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  private func frames(_ count: Int, seed: UInt64 = 0) -> [Frame] {
    (0..<UInt64(count)).map { .noise(width: 3, height: 2, seed: seed + $0) }
  }

  private func listing(_ numbers: some Sequence<Int>, and others: [String] = []) -> [String] {
    ([".flipbook-frames"] + numbers.map { "frame_0000\($0).png" } + others).sorted()
  }

  @Test(arguments: [false, true]) func aShorterRenderRemovesStaleFramesOnly(afterInterruption: Bool) throws {
    try scratch.write("notes.txt", "mine")
    try deliver(frames(9), to: scratch.root, isInterrupted: afterInterruption)
    #expect(try deliver(frames(3, seed: 50), to: scratch.root).isEmpty)
    #expect(try scratch.names() == listing(0..<3, and: ["notes.txt"]))
    #expect(try scratch.bytes("frame_00002.png") == encodePNG(frames(3, seed: 50)[2]))
    #expect(try scratch.text(".flipbook-frames").split(separator: "\n").count == 4)
  }

  @Test func aRangeKeepsTheOtherFramesAndIsRemembered() throws {
    try deliver(frames(3), to: scratch.root)
    try deliver(frames(2), to: scratch.root, from: 6)
    #expect(try scratch.names() == listing([0, 1, 2, 6, 7]))
    try deliver(frames(1), to: scratch.root)
    #expect(try scratch.names() == listing([0]))
  }

  @Test func foreignAndRetouchedFramesStayWithAWarning() throws {
    try deliver(frames(4), to: scratch.root)
    for name in ["frame_00002.png", "frame_00008.png", "frame_0.png"] { try scratch.write(name, "mine") }
    let warnings = try deliver(frames(1), to: scratch.root)
    #expect(try scratch.names() == listing([0, 2, 8], and: ["frame_0.png"]))
    #expect(warnings.map(\.rule) == ["foreign-frames"])
    #expect(warnings.first?.message.contains("`frame_0.png` and 2 more") == true)
  }

  @Test func aTornManifestStillServes() throws {
    try deliver(frames(2), to: scratch.root)
    try scratch.write(".flipbook-frames", try scratch.text(".flipbook-frames") + "2 9")
    try deliver(frames(1), to: scratch.root, from: 5)
    try deliver(frames(1), to: scratch.root)
    #expect(try scratch.names() == listing([0]))
  }

  @Test func aNewerManifestIsLeftAlone() throws {
    try scratch.write(".flipbook-frames", "flipbook frames 2\n")
    let error = #expect(throws: Diagnostic.self) { try deliver(frames(1), to: scratch.root) }
    #expect(error?.rule == "newer-manifest")
    #expect(try scratch.names() == listing([]))
  }
}
