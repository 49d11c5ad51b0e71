import FlipbookCore

/// The sound of a file, and how to have ffmpeg hand it over.
package struct SoundStream: Sendable {
  let index: Int
  /// In the file's time, without an encoder's padding.
  package let duration: Double
  /// Where the file's time starts by its own clock.
  let start: Double
  private let isMono: Bool
  /// False if its clock starts again part-way, as in files that were joined, or is only ffmpeg's guess.
  private let hasClock: Bool
  /// Where the file's time starts by its own clock, if its video decides that.
  private let origin: Double?
  /// Whether ffmpeg should stop at a faulty packet. Not for raw samples, whose last packet may be short, nor for an MP3
  /// or FLAC file, in which tags and padding stand among the packets.
  let isChecked: Bool
  /// Whether it is a `ShortSound`, which needs no ffmpeg.
  private(set) var isShort: Bool = false

  init(_ short: ShortSound) {
    (index, duration, start, origin) = (0, short.duration, 0, nil)
    (isMono, hasClock, isChecked, isShort) = (false, false, false, true)
  }

  init?(_ report: ProbeReport, origin firstPicture: Double?) throws {
    guard let (facts, index, packets) = report.stream(ofKind: "audio"), let tick = facts.ratio("time_base"),
      let rate = facts.integer("sample_rate").map(Double.init), rate > 0, let first = packets.first
    else { return nil }
    var last = Double(first.stamp ?? 0)
    var shift = 0.0
    for packet in packets {
      let stamp = packet.stamp.map { Double($0) + shift } ?? last
      if (last - stamp) * tick > 0.25 { shift += last - stamp } else { last = stamp }
      last += Double(packet.duration)
    }
    // In raw AAC, ffmpeg times every packet by the sample rate of the first.
    let isRaw = ["aac", "loas"].contains(report.container)
    hasClock = shift == 0 && !isRaw
    let end = last * tick - Double(packets[packets.count - 1].padding.tail) / rate
    // WebM keeps the padding of Opus in a header that older ffprobes do not show.
    let lead = first.padding.lead == 0 && facts["codec_name"] == "opus" ? 312 : first.padding.lead
    let start = Double(first.stamp ?? 0) * tick + Double(lead) / rate
    // ffmpeg's Matroska writer delays the pictures by the sound encoder's lead, of up to 7 ms, though readers skip that.
    let isLead = report.container == "matroska" && (0...0.008).contains((firstPicture ?? -.infinity) - start)
    let origin = isLead ? nil : firstPicture
    self.start = origin ?? max(start, Double(facts.integer("start_pts") ?? .min) * tick)
    duration = hasClock || firstPicture != nil ? end - self.start : try report.decodedLength(ofStream: index)
    guard duration > 0 else { return nil }
    self.index = index
    isMono = facts["channels"] == "1"
    self.origin = origin
    isChecked = !facts["codec_name"].hasPrefix("pcm_") && !["mp3", "flac"].contains(report.container) && hasClock
  }

  /// To stereo at the mix's rate, with silence for any gap in its timestamps.
  var filters: String {
    [
      "aformat=sample_fmts=flt",
      "aresample=\(Soundtrack.sampleRate)" + (hasClock ? ":min_comp=0.00001:min_hard_comp=0.03" : ""),
      // ffmpeg would make mono 3 dB quieter.
      isMono ? "pan=stereo|c0=c0|c1=c0" : "aformat=channel_layouts=stereo",
    ].joined(separator: ",")
  }

  /// Where in the file's time the first sample lies, given its timestamp after `filters`.
  func sample(stamped stamp: Int) -> Int {
    origin.map { stamp.clamped(to: -1 << 60...1 << 60) - Soundtrack.sample(at: $0) } ?? 0
  }
}
