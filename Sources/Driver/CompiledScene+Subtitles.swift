import FlipbookAssets
import FlipbookCore
import FlipbookLayout
import FlipbookResolve
import FlipbookScene

extension CompiledScene {
  /// The captions of some frames as they show, timed from the first, as an SRT or a WebVTT file.
  package func subtitles(ofFrames frames: Range<Int>, asWebVTT: Bool) throws -> String {
    let (start, end) = (frameRate.time(ofFrame: frames.lowerBound), frameRate.time(ofFrame: frames.upperBound))
    let changes = ([start] + scene.schedule.events.map(\.time).filter { $0 > start && $0 < end }).withoutRepeats
    var cues: [(start: Double, end: Double, text: String, id: Digest)] = []
    for (time, next) in zip(changes, changes.dropFirst() + [end]) {
      let root: PlacedView
      do { root = try evaluator.resolve(at: time).root.placed } catch { throw Diagnostic(error) }
      root.walk { view in
        guard view.use.behavior is any CaptionElement, let caption = view.use.arguments[CaptionParameters.file] else {
          return
        }
        if let open = cues.suffix(16).lastIndex(where: { $0.id == view.node.id && $0.end == time.value }) {
          cues[open].end = next.value
        } else {
          cues.append((time.value, next.value, caption.words.map { $0.text + $0.gap }.joined(), view.node.id))
        }
      }
    }
    func stamp(_ time: Double) -> String {
      let milliseconds = Int(((time - start.value) * 1000).rounded())
      let parts = [milliseconds / 3_600_000, milliseconds / 60_000 % 60, milliseconds / 1000 % 60].map {
        Double($0).printed(as: "%02.0f")
      }
      return parts.joined(separator: ":") + (asWebVTT ? "." : ",") + Double(milliseconds % 1000).printed(as: "%03.0f")
    }
    let blocks = cues.enumerated().map { place, cue in
      let text =
        asWebVTT
        ? cue.text.replacing("&", with: "&amp;").replacing("<", with: "&lt;").replacing(">", with: "&gt;") : cue.text
      return "\(place + 1)\n\(stamp(cue.start)) --> \(stamp(cue.end))\n\(text)\n"
    }
    return ((asWebVTT ? ["WEBVTT\n"] : []) + blocks).joined(separator: "\n")
  }
}
