import Foundation
import Testing

@Test func thePublicAPIHasOnlyGrown() throws {
  let products = URL(filePath: "/proc/self/exe").resolvingSymlinksInPath().deletingLastPathComponent().path
  let options = """
    -I '\(products)/Modules' -module-cache-path '\(products)/ModuleCache' \
    $(pkg-config --cflags-only-I pangoft2 libpng) $(printf -- '-I %s ' '\(Stored.project)'/Sources/Libraries/*)
    """
  let facts = try PublicAPI.facts(of: "Flipbook", options: options, in: Workspace(scene: ""))
  #expect(try Stored.lost(from: "api.txt", given: facts) == [])
}

@Test func theCheckOfTheAPITellsGrowthFromLoss() throws {
  let space = try Workspace(scene: "")
  func facts(_ source: String) throws -> Set<String> {
    try space.files.write("a.swift", source)
    try space.succeed("swiftc -emit-module -module-name Sample a.swift")
    return try PublicAPI.facts(of: "Sample", options: "-I .", in: space)
  }
  let old = try facts(
    """
    public struct A: Sendable { public var gone = 0, fixed = 0, retyped = 0 }
    public enum B { case one }
    public func grows(a: Int = 0) {}
    public func demands() {}
    public func fails() {}
    """)
  let new = try facts(
    """
    public struct A { var gone = 0; public let fixed = 0, added = 0; public var retyped = 0.5 }
    public enum B { case one, two }
    public func grows(a: Int = 0, b: (Int, Int) = (0, 0)) {}
    public func demands(a: Int) {}
    public func fails() throws {}
    """)
  #expect(
    Set(old.subtracting(new).map { $0.prefix { $0 != ":" } })
      == ["A", "A.gone", "A.fixed", "A.retyped", "B", "demands", "fails"])
}
