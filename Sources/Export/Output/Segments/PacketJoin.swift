import FlipbookCore
import FlipbookPlatform

/// Has ffmpeg copy the packets of shards or segments into one video, and add the sound.
struct PacketJoin {
  struct Part {
    let path: String
    let frames: Range<Int>
    /// Set if it is only a stretch of that file.
    var bytes: Range<Int>?
  }

  let path: String
  let format: VideoFormat
  let context: SinkContext

  /// `reorders` is by how many frames decoding runs ahead, if that is known.
  func run(_ parts: [Part], sound: SoundInput?, reorders: Int? = nil) throws {
    try withTemporaryFolder { links in
      // ffmpeg reads the names in a list as URLs, and a link spares them all quoting.
      var list = "ffconcat version 1.0\n"
      for (index, part) in parts.enumerated() {
        let link = links + "/\(index)." + format.fileExtension
        try makeLink(at: link, to: part.path)
        let ends = [part.frames.lowerBound, part.frames.upperBound].map {
          Fraction(1_000_000).frame(at: context.frameRate.time(ofFrame: $0))
        }
        let name =
          part.bytes.map { "subfile,,start,\($0.lowerBound),end,\($0.upperBound),,:" + link } ?? fileName(of: link)
        list += "file \(name.shellQuoted)\nduration \(ends[1] - ends[0])us\n"
      }
      try writeFile(Array(list.utf8), to: links + "/list")
      let input = [
        "-f", "concat", "-safe", "0", "-protocol_whitelist", "file,subfile", "-i", "file:" + links + "/list",
      ]
      // The options for the encoder are idle here, but those for the sound and the container apply.
      let options = Self.withoutProfile(format.arguments(in: context))
      let timing = timestamps(delay: try reorders ?? delay(of: input))
      let copying = ["-c:v", "copy", "-bsf:v", timing] + (sound?.isEncoded == true ? ["-c:a", "copy"] : [])
      let file = try PendingFile(replacing: path, followingLink: true)
      do {
        try FFmpeg(input + (sound?.arguments ?? []) + options + copying, writing: file, for: path, context: context)
          .finish()
        try file.commit()
      } catch {
        file.discard()
        throw error
      }
    }
  }

  /// Only the encoder knows the names of its profiles and levels, and without it ffmpeg refuses them.
  private static func withoutProfile(_ options: [String]) -> [String] {
    func isProfile(_ word: String) -> Bool {
      ["-profile", "-vprofile", "-level"].contains(word.prefix { $0 != ":" }) && !word.contains(":a")
    }
    return zip([""] + options, options).filter { !isProfile($0) && !isProfile($1) }.map(\.1)
  }

  private func delay(of input: [String]) throws -> Int {
    guard format.fileExtension == "mp4" || !context.ffmpegArguments.isEmpty else { return 0 }
    let question = ["-v", "error", "-select_streams", "v:0", "-show_entries", "stream=has_b_frames", "-of", "csv=p=0"]
    let answer = try ProgramOutput(of: "ffprobe", question + input, until: context.cancellation)
    guard let delay = Int(answer.text.prefix(while: \.isNumber)) else {
      throw Diagnostic(
        rule: "encoder-failed", "cannot write `\(path)`: ffprobe \(answer.ending) on its parts\n" + answer.complaints,
        hint: answer.ending.hint ?? "check that this machine's ffmpeg is as new as that of those that rendered")
    }
    return delay
  }

  /// Gives each packet the times that it would have in a single run. Left alone, those of a `.webm` are rounded twice,
  /// and a shard too short for B-frames is decoded with less delay than its neighbours.
  private func timestamps(delay: Int) -> String {
    let rate = context.frameRate
    func ticks(ofFrame frame: String) -> String {
      "floor(\(frame)*\(rate.denominator)*round(1/TB)/\(rate.numerator)+0.5)"
    }
    let shown = delay == 0 ? "N" : "round(PTS*TB*\(rate.numerator)/\(rate.denominator))"
    return "setts=pts=\(ticks(ofFrame: shown)):dts=\(ticks(ofFrame: "(N-\(delay))"))"
  }
}
