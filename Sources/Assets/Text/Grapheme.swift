import CText

/// What a reader takes for one character, with what Unicode's algorithms say of it.
struct Grapheme {
  /// Its scalars in the paragraph.
  let range: Range<Int>
  /// The bidirectional embedding level: odd for right to left.
  let level: UInt8
  /// Punctuation takes the script of the text around it.
  let script: Script
  let mayStartLine: Bool

  /// Directions, scripts and line breaks come from Pango, which has a dictionary for Thai. A part of a paragraph is
  /// told the `script` of the whole.
  static func analyse(_ scalars: [Unicode.Scalar], isRightToLeft: Bool? = nil, script: Script? = nil) -> (
    graphemes: [Grapheme], isRightToLeft: Bool
  ) {
    guard !scalars.isEmpty else { return ([], false) }
    // Pango would end the text at a zero.
    let text = String(String.UnicodeScalarView(scalars.map { $0.value == 0 ? "\u{1}" : $0 }))
    let length = Int32(text.utf8.count)
    var direction = isRightToLeft.map { $0 ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR } ?? PANGO_DIRECTION_WEAK_LTR
    guard let levels = pango_log2vis_get_embedding_levels(text, length, &direction) else { return ([], false) }
    defer { g_free(levels) }
    var breaks = [PangoLogAttr](repeating: PangoLogAttr(), count: scalars.count + 1)
    pango_get_log_attrs(text, length, -1, pango_language_from_string("und"), &breaks, Int32(breaks.count))
    let scripts = script.map { Array(repeating: $0, count: scalars.count) } ?? scripts(of: text)

    var start = 0
    let graphemes = text.map { character in
      let range = start..<start + character.unicodeScalars.count
      defer { start = range.upperBound }
      // Unicode lets Korean break between any two syllables, but it is read by its words.
      let splitsKorean =
        start > 0 && (scripts[start].code == HB_SCRIPT_HANGUL || scripts[start - 1].code == HB_SCRIPT_HANGUL)
        && (scalars[start - 1].properties.isAlphabetic || "0123456789%)’”".unicodeScalars.contains(scalars[start - 1]))
      return Grapheme(
        range: range, level: levels[start], script: scripts[start],
        mayStartLine: breaks[start].is_line_break != 0 && !splitsKorean)
    }
    return (graphemes, direction == PANGO_DIRECTION_RTL)
  }

  /// One for each scalar.
  private static func scripts(of text: String) -> [Script] {
    text.withCString { characters in
      let runs = pango_script_iter_new(characters, -1)
      defer { pango_script_iter_free(runs) }
      var scripts: [Script] = []
      repeat {
        var (start, end): (UnsafePointer<CChar>?, UnsafePointer<CChar>?)
        var script = PANGO_SCRIPT_COMMON
        pango_script_iter_get_range(runs, &start, &end, &script)
        guard let start, let end else { break }
        let code = hb_script_from_iso15924_tag(g_unicode_script_to_iso15924(GUnicodeScript(script.rawValue)))
        scripts += repeatElement(Script(code: code), count: g_utf8_strlen(start, end - start))
      } while pango_script_iter_next(runs) != 0
      return scripts
    }
  }
}

struct Script: Equatable {
  static var latin: Script { Script(code: HB_SCRIPT_LATIN) }

  let code: hb_script_t

  /// Whether its letters touch, along the baseline or along a headline.
  var isJoined: Bool {
    switch code {
    case HB_SCRIPT_ARABIC, HB_SCRIPT_SYRIAC, HB_SCRIPT_NKO, HB_SCRIPT_MANDAIC, HB_SCRIPT_MONGOLIAN, HB_SCRIPT_ADLAM,
      HB_SCRIPT_HANIFI_ROHINGYA, HB_SCRIPT_PHAGS_PA, HB_SCRIPT_DEVANAGARI, HB_SCRIPT_BENGALI, HB_SCRIPT_GURMUKHI:
      true
    default: false
    }
  }

  /// Whether it is written without spaces between words.
  var isUnspaced: Bool {
    switch code {
    case HB_SCRIPT_HAN, HB_SCRIPT_HIRAGANA, HB_SCRIPT_KATAKANA, HB_SCRIPT_BOPOMOFO, HB_SCRIPT_YI, HB_SCRIPT_THAI,
      HB_SCRIPT_LAO, HB_SCRIPT_KHMER, HB_SCRIPT_MYANMAR, HB_SCRIPT_TIBETAN:
      true
    default: false
    }
  }
}
