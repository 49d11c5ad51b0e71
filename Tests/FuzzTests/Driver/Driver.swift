import FlipbookCore
import FlipbookPlatform
import Foundation

// libFuzzer's entry points. `Scripts/fuzz` names the target and its folder in the environment, which fork mode hands on.

private struct Session {
  nonisolated(unsafe) static let shared: Session = orAbort { try Session() }

  let folder: String
  let name: TargetName
  let target: any FuzzTarget
  let seeds: [String]
  let mutator: Mutator

  private init() throws {
    guard let name = environmentVariable("FLIPBOOK_FUZZ_TARGET").flatMap(TargetName.init),
      let folder = environmentVariable("FLIPBOOK_FUZZ_FOLDER")
    else { throw BrokenPromise(description: "run `Scripts/fuzz` with one of \(TargetName.allCases.map(\.rawValue))") }
    (self.folder, self.name, target) = (folder, name, try name.target(in: folder + "/files"))
    seeds = try target.seeds()
    mutator = Mutator(for: target, seeds: seeds)
  }

  func writeSeeds() throws {
    for (index, seed) in try (seeds + name.seedsFromTests()).enumerated() {
      try seed.write(toFile: "\(folder)/seeds/\(index)", atomically: false, encoding: .utf8)
    }
    let entries = target.words.map { "\"" + $0.utf8.map { String(format: "\\x%02x", $0) }.joined() + "\"\n" }
    try entries.joined().write(toFile: folder + "/dictionary", atomically: false, encoding: .utf8)
  }
}

private func orAbort<Value>(_ body: () throws -> Value) -> Value {
  do { return try body() } catch { fatalError("\(error)") }
}

@main enum Driver {
  static func main() {
    let session = Session.shared
    guard !CommandLine.arguments.contains("--write-seeds") else { return orAbort(session.writeSeeds) }
    var (count, arguments) = (CommandLine.argc, CommandLine.unsafeArgv)
    exit(runDriver(&count, &arguments, testOneInput))
  }
}

@_silgen_name("LLVMFuzzerRunDriver")
private func runDriver(
  _ count: UnsafeMutablePointer<CInt>, _ arguments: UnsafeMutableRawPointer,
  _ test: @convention(c) (UnsafePointer<UInt8>?, Int) -> CInt
) -> CInt

@_cdecl("LLVMFuzzerTestOneInput")
func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
  _ = orAbort { try Session.shared.target.accepts(Array(UnsafeBufferPointer(start: start, count: count))) }
  return 0
}

@_silgen_name("LLVMFuzzerMutate")
private func mutateBytes(_ start: UnsafeMutablePointer<UInt8>, _ count: Int, _ capacity: Int) -> Int

@_cdecl("LLVMFuzzerCustomMutator")
func mutate(_ start: UnsafeMutablePointer<UInt8>, _ count: Int, _ capacity: Int, _ seed: UInt32) -> Int {
  var random = SeededGenerator(seed: UInt64(seed))
  guard random.next() % 4 != 0 else { return mutateBytes(start, count, capacity) }
  let mutant = Session.shared.mutator.mutant(of: Array(UnsafeBufferPointer(start: start, count: count)), using: &random)
  return UnsafeMutableBufferPointer(start: start, count: capacity).update(from: mutant).index
}
