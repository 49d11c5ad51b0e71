import FlipbookCore
import FlipbookPlatform
import Foundation
import Testing

struct RootTests {
  private let scratch: Scratch
  private let root: Root

  init() throws {
    scratch = try Scratch()
    for name in ["in/a", "in/sub/a", "inn/a", "out/a"] { try scratch.write(name, "") }
    let links = [
      ("alias", "in"), ("in/up", ".."), ("in/down", "sub"), ("in/far", "../out"), ("in/loop", "loop"),
      ("in/whole", scratch.path("in/sub")), ("in/sub/back", "../far/../in"), ("out/home", "../in"),
    ]
    for (link, target) in links { #expect(symlink(target, scratch.path(link)) == 0) }
    root = try #require(Root(scratch.path("alias")))
  }

  private func allows(_ name: String) -> Bool {
    (try? root.resolve(name, besideFile: scratch.path("in/s.yaml"))) != nil
  }

  @Test(arguments: ["a", "missing/b", "down/a", "whole/../a", "../in/a", "up/alias/a", "./sub//a", "."])
  func whatStaysInsideIsAllowed(name: String) {
    #expect(allows(name) && allows(scratch.path("alias/" + name)))
  }

  /// Those that come back would tell what there is outside.
  @Test(arguments: [
    "..", "../inn/a", "far/a", "far/missing", "loop", "/", "/\u{301}", "..\0/a", "missing/../../out/a",
    "../out/../in/a", "../out/home/a", "sub/back/a", "down/../up/out/a",
  ])
  func aStepOutsideIsRefused(name: String) { #expect(!allows(name)) }

  @Test func theUserMayNameAnyFileThatNoLinkInsideSteers() {
    func admits(_ name: String) -> Bool { (try? root.admit(scratch.path(name))) != nil }
    #expect(["out/a", "in/../out/a", "out/home/down/a"].allSatisfy(admits))
    #expect(!["in/far/a", "out/home/far/a", "in/up"].contains(where: admits))
  }

  @Test func aLinkWhoseTargetIsNotUTF8IsFollowed() {
    let odd: [CChar] = [-1, 0]
    #expect(symlink("../out/a", scratch.path("in/").utf8CString.dropLast() + odd as [CChar]) == 0)
    #expect(symlink(odd, scratch.path("in/odd")) == 0)
    #expect(fileKind(at: scratch.path("in/odd")) != nil && !allows("odd"))
  }

  @Test func aPlaceTooDeepToNameIsRefused() {
    let step = String(repeating: "d", count: 250)
    var short = scratch.path("in/")
    for _ in 0..<18 {
      #expect(mkdir(short + step, 0o700) == 0 && symlink(step, short + "s") == 0)
      short += "s/"
    }
    #expect(symlink(scratch.path("out/a"), short + "b") == 0)
    #expect(fileKind(at: short + "b") != nil && !allows(short + "b"))
    unlink(short + "b")
    for _ in 0..<18 {
      short.removeLast(2)
      unlink(short + "s")
      rmdir(short + step)
    }
  }

  @Test func whateverIsAllowedIsInsideForTheSystemToo() throws {
    let names = ["a", "sub", "..", ".", "up", "down", "far", "whole", "back", "in", "out", "home", "alias"]
    let inside = try #require(canonicalPath(scratch.path("in"))) + "/"
    var allowed = 0
    for number in 0..<4000 {
      let name = (0..<1 + number % 5).map { names[Int(Digest().adding(number).adding($0).low % 13)] }.joined(
        separator: "/")
      guard allows(name), let real = canonicalPath(scratch.path("in/" + name)) else { continue }
      #expect((real + "/").hasPrefix(inside), "\(name)")
      allowed += 1
    }
    #expect(allowed > 300)
  }
}
