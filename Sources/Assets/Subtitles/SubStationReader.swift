import FlipbookCore

/// Reads the events of ASS and SSA. Of a style it keeps what a scene does not decide: emphasis, and a place at the top.
enum SubStationReader {
  /// The cues, and an error for each that cannot be read.
  static func read(_ lines: [String], of file: SourceFile) throws(Diagnostic) -> ([TimedText], errors: [Diagnostic]) {
    var cues = [TimedText]()
    var errors = [Diagnostic]()
    var styles = [String: CueText.Style]()
    var format = [String]()
    var isOld = false
    // What players assume for a script that states none.
    var height = 288.0
    for (index, line) in lines.enumerated() {
      let kind = line.prefix { $0 != ":" }
      let body = line[kind.endIndex...].dropFirst()
      func fields() -> [String: String] {
        let values = body.split(separator: ",", maxSplits: max(0, format.count - 1), omittingEmptySubsequences: false)
        return Dictionary(zip(format, values.map(\.trimmed))) { $1 }
      }
      switch kind.lowercased() {
      case "[v4 styles]": isOld = true
      case "[events]":
        format = "layer start end style name marginl marginr marginv effect text".split(separator: " ").map(String.init)
      case "playresy": height = Double(body.trimmed) ?? height
      case "format": format = body.split(separator: ",").map { $0.trimmed.lowercased() }
      case "style":
        let style = fields()
        let flags: [(String, Subtitles.Emphasis)] = [("italic", .italic), ("bold", .bold), ("underline", .underline)]
        styles[style["name"] ?? ""] = CueText.Style(
          emphasis: Subtitles.Emphasis(flags.filter { (style[$0.0] ?? "0") != "0" }.map(\.1)),
          isAtTop: style["alignment"].flatMap { Int($0) }.map((isOld ? 5...7 : 7...9).contains) ?? false)
      case "dialogue":
        let event = fields()
        guard let start = event["start"].flatMap({ Double(cueTime: $0[...]) }),
          let end = event["end"].flatMap({ Double(cueTime: $0[...]) }),
          end >= start, let text = event["text"]
        else {
          errors.append(
            file.error(
              "this cue's times or text cannot be read",
              hint: "give it the fields of the `Format` line, with times such as `0:01:02.50`", line: index + 1))
          continue
        }
        let style = styles[String((event["style"] ?? "").trimmingPrefix("*"))] ?? CueText.Style()
        let content = try CueText(
          text, dialect: .subStation(style, styles: styles, start: start, height: height), isAtTop: style.isAtTop)
        cues.append(TimedText(start: start, end: end, line: index + 1, text: content))
      default: break
      }
    }
    // Outlines and glows are made by writing a line again on another layer.
    var seen: Set<String> = []
    return (cues.filter { seen.insert("\($0.start) \($0.end) " + String(scalars: $0.text.scalars)).inserted }, errors)
  }
}
