import FlipbookCore

/// The sound of a file, and how to have ffmpeg hand it over.
package struct SoundStream: Sendable {
  let index: Int
  /// In the file's time, without an encoder's padding.
  package let duration: Double
  /// Where the file's time starts by its own clock.
  let start: Double
  private let isMono: Bool
  /// Where the file's time starts by its own clock, if its video decides that.
  private let origin: Double?
  /// Whether ffmpeg should stop at a faulty packet. Not for raw samples, whose last packet may be short, nor for an MP3
  /// file, in which tags and padding stand between the packets.
  let isChecked: Bool

  init?(_ report: ProbeReport, origin firstPicture: Double?) {
    guard let (facts, index, packets) = report.stream(ofKind: "audio"), let tick = facts.ratio("time_base"),
      let rate = facts.integer("sample_rate").map(Double.init), rate > 0, let first = packets.first
    else { return nil }
    let last = packets.reduce(Double(first.stamp ?? 0)) { ($1.stamp.map(Double.init) ?? $0) + Double($1.duration) }
    let end = last * tick - Double(packets[packets.count - 1].padding.tail) / rate
    // WebM keeps the padding of Opus in a header that older ffprobes do not show.
    let lead = first.padding.lead == 0 && facts["codec_name"] == "opus" ? 312 : first.padding.lead
    let start = Double(first.stamp ?? 0) * tick + Double(lead) / rate
    // ffmpeg's Matroska writer delays the pictures by the sound encoder's lead, of up to 7 ms, though readers skip that.
    let isLead = report.container == "matroska" && (0...0.008).contains((firstPicture ?? -.infinity) - start)
    let origin = isLead ? nil : firstPicture
    self.start = origin ?? max(start, Double(facts.integer("start_pts") ?? .min) * tick)
    duration = end - self.start
    guard duration > 0 else { return nil }
    (self.index, isMono, self.origin) = (index, facts["channels"] == "1", origin)
    isChecked = !facts["codec_name"].hasPrefix("pcm_") && report.container != "mp3"
  }

  /// To stereo at the mix's rate, with silence for any gap in its timestamps, and with its pitch kept at any speed.
  func filters(for playback: Playback, sampleCount: Int) -> String {
    var filters = [
      "asetpts=PTS-" + (origin.map { $0.printed(as: "round((%.9f)/TB)") } ?? "STARTPTS"), "aformat=sample_fmts=flt",
      "aresample=\(Soundtrack.sampleRate):first_pts=0:min_comp=0.00001:min_hard_comp=0.03",
      // ffmpeg would make mono 3 dB quieter.
      isMono ? "pan=stereo|c0=c0|c1=c0" : "aformat=channel_layouts=stereo",
      "atrim=start_sample=\(Soundtrack.sample(at: playback.part.lowerBound))", "asetpts=N/SR/TB",
    ]
    var speed = playback.speed
    while abs(speed - 1) > 1e-9 {
      let step = speed.clamped(to: 0.5...2)
      // The filter keeps back the end of its input.
      filters += ["apad=pad_len=8192", step.printed(as: "atempo=%.12f")]
      speed /= step
    }
    return (filters + ["atrim=end_sample=\(sampleCount)"]).joined(separator: ",")
  }
}
