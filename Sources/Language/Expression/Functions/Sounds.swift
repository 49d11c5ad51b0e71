import FlipbookCore

/// A function that reads the scene's sounds or their words, which only the scene can work out.
package enum SoundFunction: Sendable {
  case spoken, mediaDuration, level, spectrum, beats
}

extension Function {
  static let sounds: [Function] = [
    sound(
      .spoken, "spoken(cues, phrase, occurrence)", [.any, .string, .number], least: 2,
      "When a phrase starts in subtitles or a transcript, whatever its case and punctuation. `occurrence` counts from 1."
    ),
    sound(.mediaDuration, "mediaDuration(file)", [.string], "How long a sound or a clip lasts."),
    sound(
      .level, "level(name)", [.string],
      "How loud a named track or clip is now, before its `volume`. Speech is about 0.5, and full scale 1."),
    sound(
      .spectrum, "spectrum(name, count)", [.string, .number], "The levels of so many bands of it, from 40 Hz to 16 kHz."
    ),
    sound(.beats, "beats(name)", [.string], "The times of its beats, by the reader's own clock."),
  ]

  private static func sound(
    _ function: SoundFunction, _ signature: String, _ types: [ValueType], least: Int? = nil, _ summary: String
  ) -> Function {
    Function(signature, summary, arity: (least ?? types.count)...types.count) { call in
      let arguments = try (0..<call.count).map {
        types[$0] == .any ? try call.argument($0) : try call.argument($0, as: types[$0])
      }
      guard let term = try call.names.term(calling: function, with: arguments, at: call.span) else {
        throw Diagnostic(
          rule: "unknown-function", "there are no sounds here", hint: "call it in a scene", at: call.span)
      }
      return term
    }
  }
}
