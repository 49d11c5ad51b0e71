import FlipbookPlatform
import FlipbookTerminal

enum ManCommand {
  private static let environment: [(term: String, meaning: String)] = [
    ("NO_COLOR", "Unless it is empty, turns off colour and bold type, which only a terminal gets anyway"),
    ("FLIPBOOK_SHADERS", "`interpreter` or `native`, to force one way of running shaders"),
    ("FLIPBOOK_H264", "`ffmpeg`, to encode every .mp4 through ffmpeg instead of loading libx264"),
    ("FLIPBOOK_CACHE_MB", "How much encoded video and sound is kept; 2048 by default"),
    ("XDG_CACHE_HOME", "Encoded video and compiled shaders are kept in `flipbook` under it; `~/.cache` by default"),
  ]

  static let command: Command = Command(
    "man", summary: "Print the man page", parameters: [],
    examples: [
      Command.Example("| man -l -", "Read it"),
      Command.Example("> ~/.local/share/man/man1/flipbook.1", "Install it"),
    ]
  ) { _ in
    try OutputStream.standardOutput.write(FlipbookCommand.program.manPage(environment: environment))
    return .success
  }
}
