import FlipbookCore
import FlipbookPlatform
import Testing

@testable import FlipbookOutput

struct DestinationTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test(arguments: [
    ("null", Destination.null), ("./null", .folder("./null/")), ("take.2", .folder("take.2/")),
    ("gif", .folder("gif/")),
    ("a.gif/", .folder("a.gif/")), ("a.mp4/b", .folder("a.mp4/b/")), ("A.PNG", .image("A.PNG")),
    ("-a:b.Mp4", .video("-a:b.Mp4", VideoFormat.all[0])),
  ])
  func theNameDecides(output: String, expected: Destination) throws {
    #expect(try Destination(output, inputPaths: []) == expected)
  }

  @Test(arguments: ["a.avi", "a.mp5", "a.3gp", "a.MKV", "out/a.jpg", "", "/dev/null"])
  func whatCannotBeWrittenIsAUsageError(output: String) {
    let error = #expect(throws: UsageError.self) { try Destination(output, inputPaths: []) }
    #expect(error?.diagnostic.hint?.contains("`.mp4`") == true)
  }

  @Test func anExistingFolderIsAFolderUnlessItsNameAsksForAFile() throws {
    for name in ["a.avi/x", "a.mp4/x"] { try scratch.write(name, "") }
    #expect(try Destination(scratch.path("a.avi"), inputPaths: []) == .folder(scratch.path("a.avi/")))
    #expect(throws: UsageError.self) { try Destination(scratch.path("a.mp4"), inputPaths: []) }
  }

  @Test func anInputIsNeverTheOutput() throws {
    let (photo, frame) = (try scratch.write("in/photo.png", ""), try scratch.write("in/frame_00003.png", ""))
    #expect(symlink(photo, scratch.path("link.png")) == 0 && symlink(frame, scratch.path("still.png")) == 0)
    #expect(throws: UsageError.self) { try Destination(scratch.path("link.png"), inputPaths: [photo]) }
    #expect(throws: UsageError.self) { try Destination(scratch.path("in"), inputPaths: [scratch.path("still.png")]) }
    #expect(try Destination(scratch.path("in"), inputPaths: [photo]) == .folder(scratch.path("in/")))
  }
}
