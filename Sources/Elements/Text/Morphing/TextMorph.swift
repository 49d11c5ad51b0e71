import FlipbookAssets
import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree

/// Draws the contents of a changing text with the letters that they share in one place.
///
/// Each content is matched with the one before it, so a letter has a track through some of them. Its place is the mean of
/// its places along that track, by the contents' weights, which do not jump when a change is interrupted.
struct TextMorph {
  private struct Content {
    let painter: TextPainter
    let pieces: [TextPainter.Piece]
    let weight: Double
    let pull: Double
    /// For each piece.
    var tracks: [Int] = []
    /// Whether its numbers are less than those of the content before.
    var countsDown: Bool = false
    var passings: [Int: Int] = [:]

    /// The middle of a piece's baseline.
    func place(of piece: Int) -> Point {
      let own = pieces[piece]
      return painter.origin + own.origin + Point(x: own.cluster.x + own.cluster.advance / 2, y: 0)
    }

    func size(of piece: Int) -> Double {
      painter.block.paragraph.spans[pieces[piece].cluster.span].font.size * painter.block.scale
    }

    /// `nil` unless the piece is one glyph.
    func outline(of piece: Int) -> PlacedGlyph? {
      var glyphs: [PlacedGlyph?] = []
      painter.block.shaped.forEachGlyph(of: pieces[piece].cluster) { glyph in
        guard case .outline(let outline, let origin, let size) = glyph else { return glyphs.append(nil) }
        glyphs.append(PlacedGlyph(outline: outline, origin: painter.origin + pieces[piece].origin + origin, size: size))
      }
      return glyphs.count == 1 ? glyphs[0] : nil
    }

    var letters: [LetterMatch.Letter] {
      pieces.map { LetterMatch.Letter(character: $0.cluster.character, word: $0.cluster.word &* 65_537 &+ $0.line) }
    }
  }

  /// Matching takes time with the square of the differences, and nobody follows so many letters.
  private static let mostLetters: Int = 10_000

  private let kind: ContentTransition.Kind
  private var contents: [Content] = []
  private var tracks: [[(content: Int, piece: Int)]] = []

  /// `nil` where the text just cross-fades.
  init?(_ weighted: [WeightedContent]) {
    let blocks = weighted.compactMap { $0.view.placed.appearance as? TextBlock }
    guard blocks.count == weighted.count, let kind = blocks.last?.paragraph.settings.transition, kind != .opacity,
      kind != .replace,
      weighted[0].view.inherited[TextRenderer.key].map({ $0.progress >= 1 }) ?? true
    else { return nil }
    self.kind = kind
    for (block, own) in zip(blocks, weighted) {
      let painter = TextPainter(block, view: own.view)
      let content = Content(painter: painter, pieces: painter.pieces, weight: own.weight, pull: own.pull)
      guard content.pieces.count <= Self.mostLetters else { return nil }
      add(content)
    }
  }

  func draw() throws -> [RenderNode] {
    try contents.indices.map { number in
      let content = contents[number]
      guard content.weight > 0 else { return .empty }
      return try content.painter.draw(content.pieces.indices.map { content.pieces[$0...$0] }) {
        moved($1, piece: $0, of: number)
      }
    }
  }

  /// Matching costs up to the square of the length, and every frame of a change needs the same.
  private static let matches: LRUCache<Digest, LetterMatch> = LRUCache(budget: 64)

  private mutating func add(_ new: Content) {
    var content = new
    let (before, after) = (contents.last?.letters ?? [], content.letters)
    let key = (before + after).reduce(Digest().adding(kind == .numericText ? 1 : 0).adding(before.count)) {
      $0.adding(Int($1.character.value)).adding($1.word)
    }
    let match = Self.matches.value(for: key) { [kind] in
      before.map(\.character) == after.map(\.character)
        ? LetterMatch(count: after.count)
        : kind == .numericText ? LetterMatch(numbersOf: before, after) : LetterMatch(wordsOf: before, after)
    }
    (content.countsDown, content.passings) = (match.countsDown, match.passings)
    for (piece, source) in match.sources.enumerated() {
      let track = source.map { contents[contents.count - 1].tracks[$0] } ?? tracks.count
      if track == tracks.count { tracks.append([]) }
      tracks[track].append((contents.count, piece))
      content.tracks.append(track)
    }
    contents.append(content)
  }

  private func moved(_ node: RenderNode, piece: Int, of number: Int) -> RenderNode {
    let content = contents[number]
    let track = tracks[content.tracks[piece]]
    // Only a letter that is there throughout can overshoot, since the weights of any other may add up to nothing.
    let weights = track.map { track.count == contents.count ? contents[$0.content].pull : contents[$0.content].weight }
    let total = weights.reduce(0, +)
    let (own, ownSize) = (content.place(of: piece), content.size(of: piece))
    var (place, size) = (own, ownSize)
    for ((other, its), weight) in zip(track, weights) {
      place += (contents[other].place(of: its) - own) * (weight / total)
      size += (contents[other].size(of: its) - ownSize) * (weight / total)
    }
    // Words that change places on one line pass each other: over on the way on, and under on the way back.
    for (before, after) in zip(track, track.dropFirst()) {
      let (from, to) = (contents[before.content], contents[after.content])
      let way = to.place(of: after.piece) - from.place(of: before.piece)
      guard let side = to.passings[after.piece], abs(way.y) < size / 2 else { continue }
      place.y -= Double(side) * 0.7 * size * (1 - pow(1 - 4 * from.weight * to.weight, 2))
    }
    let scale = ownSize > 0 ? max(0, size / ownSize) : 1
    let move = Affine.scale(x: scale, y: scale).about(own).then(.translation(place - own))
    let character = content.pieces[piece].cluster.character
    let same = track.filter { contents[$0.content].pieces[$0.piece].cluster.character == character }
    let presence = same.reduce(0) { $0 + contents[$1.content].weight }
    let letter = reshaped(node, piece: piece, of: number, along: same).transformed(by: move)
    guard presence < 1 - 1e-9 else { return letter }
    // What comes or goes keeps out of the way of what moves: it shows mostly in its own half of the change.
    guard kind == .numericText else { return letter.faded(to: (2 * presence - 0.6).clamped(to: 0...1)) }
    let shrink = Affine.scale(x: 0.6 + 0.4 * presence, y: 0.6 + 0.4 * presence).about(
      place - Point(x: 0, y: 0.36 * size))
    let roll = Affine.translation(Point(x: 0, y: 0.7 * size * self.roll(of: number, alike: same.map(\.content))))
    return .blur(sigma: 0.06 * size * (1 - presence), letter.transformed(by: shrink.then(roll)))
  }

  /// How far a digit is below its line. As a number grows, new digits come from below and old ones leave upward.
  private func roll(of number: Int, alike: [Int]) -> Double {
    let (first, last) = (alike.first ?? number, alike.last ?? number)
    return contents.indices.reduce(0) { sum, other in
      guard other < first || other > last else { return sum }
      let direction: Double = contents[other < first ? first : last + 1].countsDown ? -1 : 1
      return sum + direction * (other < first ? 1 : -1) * contents[other].pull
    }
  }

  /// The letter with an outline between those of its fonts.
  private func reshaped(_ node: RenderNode, piece: Int, of number: Int, along track: [(content: Int, piece: Int)])
    -> RenderNode
  {
    guard kind == .interpolate, case .glyphs(let run, let paint) = node, run.count == 1,
      let own = contents[number].outline(of: piece)
    else {
      return node
    }
    let glyphs = track.compactMap { contents[$0.content].outline(of: $0.piece) }
    guard glyphs.count == track.count, glyphs.contains(where: { $0.outline !== own.outline }) else { return node }
    // In ems, from the middle of the baseline.
    let paths = zip(track, glyphs).map { member, glyph in
      let middle = contents[member.content].pieces[member.piece].cluster.advance / 2 / glyph.size
      return (
        glyph.outline.path.transformed(by: .translation(Point(x: -(middle * 4096).rounded() / 4096, y: 0))),
        contents[member.content].weight
      )
    }
    let path = PathMorph.mix(paths, morph: PathMorph.kept)
    return .glyphs(
      [PlacedGlyph(outline: Outline(path), origin: contents[number].place(of: piece), size: own.size)], paint)
  }
}
