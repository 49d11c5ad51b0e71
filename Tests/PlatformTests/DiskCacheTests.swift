import FlipbookCore
import FlipbookPlatform
import Foundation
import Testing

struct DiskCacheTests {
  private let scratch: Scratch
  private let cache: DiskCache
  private let bytes: [UInt8] = Array(1...84)
  private let keys: [Digest] = (0..<4).map { Digest().adding($0) }

  init() throws {
    scratch = try Scratch()
    cache = DiskCache(folder: scratch.path("a/b"), byteLimit: 300)
  }

  private func onlyEntry() throws -> String { try "a/b/" + scratch.names(in: "a/b").joined() }

  @Test func anyDamageIsAMiss() throws {
    cache.keep(bytes, for: keys[0])
    #expect(cache.bytes(for: keys[0]) == bytes && cache.bytes(for: keys[1]) == nil)
    let entry = try onlyEntry()
    let whole = try scratch.bytes(entry)
    for index in whole.indices {
      var flipped = whole
      flipped[index] ^= 4
      for damaged in [flipped, Array(whole.prefix(index))] {
        try Data(damaged).write(to: URL(filePath: scratch.path(entry)))
        #expect(cache.bytes(for: keys[0]) == nil)
      }
    }
  }

  @Test func itIsPrivateAndTrustsNothingThatOthersCanWrite() throws {
    cache.keep(bytes, for: keys[0])
    for (name, mode) in [("a/b", 0o700), (try onlyEntry(), 0o600)] {
      #expect(try FileManager.default.attributesOfItem(atPath: scratch.path(name))[.posixPermissions] as? Int == mode)
      chmod(scratch.path(name), 0o777)
      #expect(cache.bytes(for: keys[0]) == nil)
      chmod(scratch.path(name), mode_t(mode))
      #expect(cache.bytes(for: keys[0]) == bytes)
    }
  }

  @Test func whatWasUsedLongestAgoGoesFirst() throws {
    for key in keys.prefix(3) { cache.keep(bytes, for: key) }
    for name in try scratch.names(in: "a/b") { utimes(scratch.path("a/b/" + name), [timeval(), timeval()]) }
    for key in [keys[0], keys[2]] { _ = cache.bytes(for: key) }
    cache.keep(bytes, for: keys[3])
    #expect(keys.map { cache.bytes(for: $0) != nil } == [true, false, true, true])
  }

  @Test func oneBesideAFileWorksInASharedFolderAndLeavesOtherFilesThere() throws {
    try scratch.write("a.segments/2024-01", "")
    chmod(scratch.path("a.segments"), 0o777)
    let store = DiskCache(besideFile: scratch.path("a"), suffix: ".segments")
    store.keep(bytes, for: keys[0])
    #expect(store.bytes(for: keys[0]) == bytes)
    try store.remove()
    #expect(try scratch.names(in: "a.segments") == ["2024-01"])
  }

  @Test func aFolderThatCannotBeMadeKeepsNothing() throws {
    try scratch.write("a", "")
    cache.keep(bytes, for: keys[0])
    #expect(cache.bytes(for: keys[0]) == nil)
    #expect(try scratch.names() == ["a"])
  }

  @Test func itsPlaceComesFromTheEnvironment() throws {
    func keep(_ environment: [String: String]) -> Bool {
      DiskCache(named: "x", byteLimit: 300) { environment[$0] }?.keep(bytes, for: keys[0]) != nil
    }
    #expect(!keep([:]) && !keep(["HOME": "", "XDG_CACHE_HOME": "relative"]))
    #expect(keep(["HOME": scratch.path("home"), "XDG_CACHE_HOME": scratch.path("xdg")]))
    #expect(try scratch.names() == ["xdg"])
    #expect(try scratch.names(in: "xdg/flipbook") == ["x"])
    #expect(keep(["HOME": scratch.path("home")]))
    #expect(try scratch.names(in: "home/.cache/flipbook") == ["x"])
  }
}
