import FlipbookCore
import FlipbookPlatform
import FlipbookTerminal

enum CacheCommand {
  private static let clear: Flag = Flag("clear", help: "Remove all that is kept")

  static let command: Command = Command(
    "cache", summary: "Show or clear what is kept from one render to the next",
    details: "Encoded video and sound, compiled shaders and measures of sound are kept in your cache folder.",
    parameters: [clear],
    examples: [Command.Example("", "How much is kept, and where"), Command.Example("--clear", "Free the disk space")],
    run: run)

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    let caches = [DiskCache.video, .shaders, .sound].compactMap { $0 }
    for cache in caches where invocation[clear] { try cache.clear() }
    let lines = caches.map { cache in
      let (entries, bytes) = cache.usage
      let size = (Double(bytes) / 0x1p20).printed(as: "%.1f")
      return
        "\(cache.folder): \(entries) \(entries == 1 ? "entry" : "entries"), \(size) of \(cache.byteLimit >> 20) MB\n"
    }
    try OutputStream.standardOutput.write(
      caches.isEmpty ? "nothing is kept, since neither XDG_CACHE_HOME nor HOME is set\n" : lines.joined())
    return .success
  }
}
