import FlipbookCore
import FlipbookPlatform
import Foundation
import Testing

struct FileTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test func aFileAppearsOnlyWhenCommitted() throws {
    try scratch.write("a.png", "old", permissions: 0o600)
    let file = try PendingFile(replacing: scratch.path("a.png"), followingLink: true)
    try file.write(Array("new".utf8))
    #expect(try scratch.text("a.png") == "old")
    try file.commit()
    #expect(try scratch.text("a.png") == "new")
    #expect(try scratch.names() == ["a.png"])
    #expect(try FileManager.default.attributesOfItem(atPath: scratch.path("a.png"))[.posixPermissions] as? Int == 0o600)
  }

  @Test func discardingRemovesTheFoldersThatWereMade() throws {
    let file = try PendingFile(replacing: scratch.path("a/b/c.png"), followingLink: true)
    #expect(try scratch.names(in: "a/b").count == 1)
    file.discard()
    #expect(try scratch.names().isEmpty)
  }

  @Test(arguments: [true, false]) func aLinkIsFollowedOnRequest(follows: Bool) throws {
    #expect(symlink(try scratch.write("real", "old"), scratch.path("link")) == 0)
    try writeFile(Array("new".utf8), to: scratch.path("link"), followingLink: follows)
    #expect(try scratch.text("link") == "new")
    #expect(try scratch.text("real") == (follows ? "new" : "old"))
  }

  @Test func aPipeIsNeverReplaced() throws {
    #expect(mkfifo(scratch.path("pipe"), 0o600) == 0)
    let error = #expect(throws: Diagnostic.self) { try writeFile([1], to: scratch.path("pipe")) }
    #expect(error?.message.hasSuffix("it is not a regular file") == true)
    #expect(fileKind(at: scratch.path("pipe")) == .special)
  }

  @Test func aFileInPlaceOfAFolderIsNamed() throws {
    try scratch.write("a", "")
    let error = #expect(throws: Diagnostic.self) { try writeFile([1], to: scratch.path("a/b.png")) }
    #expect(error?.hint == "a part of that path is a file, not a folder")
  }

  @Test func aFullDiskIsReported() throws {
    let full = try FlipbookPlatform.OutputStream(appendingTo: "/dev/full")
    let error = #expect(throws: Diagnostic.self) { try full.write("x") }
    #expect(error?.message == "cannot write `/dev/full`: No space left on device")
    try full.close()
  }

  @Test func theFileSizeLimitIsAFaultThatKeepsTheEarlierFile() async {
    await #expect(processExitsWith: .success) {
      let scratch = try Scratch()
      let path = try scratch.write("a.png", "old")
      var limit = rlimit(rlim_cur: 1 << 20, rlim_max: 1 << 20)
      setrlimit(__rlimit_resource_t(RLIMIT_FSIZE.rawValue), &limit)
      let error = #expect(throws: Diagnostic.self) { try writeFile(Array(repeating: 1, count: 2 << 20), to: path) }
      #expect(error?.message.hasSuffix("File too large") == true)
      #expect(try scratch.names() == ["a.png"] && scratch.text("a.png") == "old")
    }
  }
}
