import FlipbookAssets
import FlipbookCore

/// Code or a formula as tokens that can each move alone. Lengths are in points, from its top left.
final class TokenLayout: Sendable {
  struct Token: Sendable {
    enum Kind: Sendable {
      case word
      /// Punctuation or a number, which moves only along with a word.
      case mark
      /// A line's number, which stays whatever happens to the line.
      case label
    }

    /// Tokens with one key can carry on as each other.
    let key: Digest
    let kind: Kind
    let line: Int
    let frame: Rect
    /// `nil` for the foreground style.
    let color: Color?
    let shape: TokenShape
  }

  /// In the order in which they are written.
  let tokens: [Token]
  /// For each token, how many glyphs are written before it.
  let starts: [Int]
  /// How many glyphs there are to write.
  let length: Int
  let digest: Digest
  /// Of the text, where it shows only some lines of one.
  let source: Digest?

  init(_ tokens: [Token], source: Digest? = nil) {
    self.source = source
    var (starts, length, digest) = ([Int](), 0, Digest())
    for token in tokens {
      starts.append(length)
      if token.kind != .label { length += token.shape.glyphs.count }
      digest = digest.adding(token.key).adding(token.shape.form).adding(token.frame.origin).adding(token.frame.width)
        .adding(token.frame.height)
      if let color = token.color {
        digest = digest.adding(color.red).adding(color.green).adding(color.blue).adding(color.alpha)
      }
    }
    self.tokens = tokens
    self.starts = starts
    self.length = length
    self.digest = digest
  }
}

/// The glyphs of a token, from the top left of its frame.
final class TokenShape: Sendable {
  let glyphs: [ShapedText.Glyph]
  /// The same for shapes that differ only in their size.
  let form: Digest

  /// All its outlines as one.
  var outline: Outline {
    let segments = glyphs.flatMap { glyph -> [Path.Segment] in
      guard case .outline(let outline, let origin, let size) = glyph else { return [] }
      return outline.path.transformed(by: Affine.scale(x: size, y: size).then(.translation(origin))).segments
    }
    return Outline(Path(segments))
  }

  init(_ glyphs: [ShapedText.Glyph]) {
    self.glyphs = glyphs
    form = glyphs.reduce(Digest()) { digest, glyph in
      switch glyph {
      case .outline(let outline, _, _): digest.adding(outline.digest)
      case .bitmap(let bitmap, _): digest.adding(bitmap.digest)
      }
    }
  }
}
