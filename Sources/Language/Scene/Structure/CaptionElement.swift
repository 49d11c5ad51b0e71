import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookPlatform

/// A leaf that is there only while a subtitle file has something to say, so its modifiers come and go with it.
/// Each caption is a view of its own, whose `file` argument is that `Caption`.
package protocol CaptionElement: Element {}

package enum CaptionParameters {
  package static let file: Parameter<Caption?> = Parameter(
    "file", Form(.file) { $0.unwrapped() }, stage: .constant,
    "An SRT, WebVTT, ASS or SSA file, or the JSON of Whisper, timed by its slide's clock.")
  package static let maxWords: Parameter<Int?> = Parameter(
    "maxWords", .optional(.count(in: 1...1e6)), stage: .constant, "Longer cues show in parts, one after another.")
  package static let preset: Parameter<String?> = Parameter(
    "preset", .optional(.choice(["pop", "pill", "karaoke", "rise"].map { ($0, $0) })), stage: .constant,
    "A look for short videos, in large type and four words at a time.")
  package static let at: Parameter<Double> = Parameter(
    "at", .time(in: -1e8...1e8), default: "0s", stage: .constant,
    "When the file's clock starts. A negative time skips that much, as for a trimmed clip.")
  package static let encoding: Parameter<String?> = Parameter(
    "encoding", .optional(.string), stage: .constant, DataOptions.Key.encoding.summary + ".")
  package static let animation: Parameter<Value> = Parameter(
    "animation", Form(.animation) { $0 }, default: "none", stage: .constant,
    "The pace at which each caption plays the view's `transition`.")
}

extension Checker {
  func captions(_ template: ElementTemplate) throws -> ViewTemplate.Content {
    typealias Own = CaptionParameters
    var absent = ViewTemplate.Presence()
    absent.condition = Term(.bool(false), at: template.span)
    let nothing = ViewTemplate(.element(template), presence: absent, at: template.span)
    guard isReachable else { return .views([nothing]) }
    let values = try zip(template.parameters, template.arguments).map { parameter, term -> Value in
      guard parameter.stage == .constant else { return .none }
      if term.isClosed { return try term.value(in: Scope(), Evaluation()) }
      throw Diagnostic(
        rule: "wrong-stage", "`\(parameter.name)` of `captions` must be known before the first frame",
        hint: "name it outright or by a param, or repeat slides with `forEach`", at: term.span)
    }
    let arguments = Arguments(template.parameters, values: values)
    let span = template.arguments[0].span
    let subtitles = try subtitles(inFile: values[0].text, encoding: arguments[Own.encoding], namedAt: span)
    let places = try [false, true].map { atTop in
      do throws(Diagnostic) {
        return try subtitles.captions(
          maxWords: arguments[Own.maxWords] ?? arguments[Own.preset].map { _ in 4 }, atTop: atTop)
      } catch {
        throw error.blamed(on: span)
      }
    }
    if places.joined().allSatisfy({ $0.end + arguments[Own.at] <= 0 }), !places.joined().isEmpty {
      report(
        Diagnostic(
          .warning, rule: "unseen-caption", "with this `at`, every caption is over before the start",
          hint: "skip less of the file", at: span))
    }
    return .views(places.map { view(of: $0, as: template, arguments, orElse: nothing) })
  }

  private func view(
    of captions: [Caption], as template: ElementTemplate, _ arguments: Arguments, orElse nothing: ViewTemplate
  ) -> ViewTemplate {
    let span = template.arguments[0].span
    let offset = arguments[CaptionParameters.at]
    // From each time on, until the next.
    var spells: [(start: Double, view: ViewTemplate?)] = [(-.infinity, nil)]
    for caption in captions where caption.end + offset > 0 {
      let start = max(0, caption.start + offset)
      let end = caption.end + offset
      let leaf = ElementTemplate(
        template.entry, arguments: [Term(Value(wrapping: caption), at: span)] + template.arguments.dropFirst(),
        at: template.span)
      if spells.last?.start == start { spells.removeLast() }
      spells += [(start, ViewTemplate(.element(leaf), at: template.span)), (end, nil)]
    }
    let animation = Term(arguments[CaptionParameters.animation], at: span)

    // A balanced tree of `show` and `else`, so that a layout finds its caption among thousands in a few steps.
    func view(of spells: ArraySlice<(start: Double, view: ViewTemplate?)>) -> ViewTemplate {
      guard spells.count > 1 else { return spells.first?.view ?? nothing }
      let middle = spells.startIndex + spells.count / 2
      var presence = ViewTemplate.Presence()
      presence.show = Show(
        at: nil, until: Term(.number(spells[middle].start), at: span), animation: animation,
        keepsSpace: Term(.bool(false), at: span), captionEdge: spells[middle].view == nil ? .end : .start)
      presence.alternative = view(of: spells[middle...])
      return ViewTemplate(.views([view(of: spells[..<middle])]), presence: presence, at: template.span)
    }
    return view(of: spells[...])
  }

  private func subtitles(inFile path: String, encoding: String?, namedAt span: SourceSpan) throws -> Subtitles {
    guard let store = assets?.subtitles else { throw AlreadyReported() }
    do throws(Diagnostic) {
      var options = DataOptions()
      if let encoding { try options.set(.encoding, to: encoding) }
      let subtitles = try store.value(for: path + options.identity) { () throws(Diagnostic) in
        guard !path.lowercased().hasSuffix(".json") else {
          let data = try DataFile(at: path, options: options)
          return try Subtitles(transcript: data.value, file: data.file)
        }
        return try Subtitles(
          .decodeData(readFile(at: path, limit: Limit.dataBytes.most), path: path, encoding: options.encoding))
      }
      for warning in subtitles.warnings { report(warning.blamed(on: span)) }
      let instant = subtitles.cues.first { $0.start == $0.end }
      if instant != nil || subtitles.cues.isEmpty {
        report(
          Diagnostic(
            .warning, rule: "unseen-caption",
            instant.map { "\(path):\($0.line): this cue ends as it starts, and is never seen" }
              ?? "`\(path)` has no cues",
            hint: instant == nil ? "export the subtitles again" : "correct its times", at: span))
      }
      return subtitles
    } catch {
      throw error.blamed(on: span)
    }
  }
}
