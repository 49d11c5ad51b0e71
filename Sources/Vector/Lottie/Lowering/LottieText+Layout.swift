import FlipbookAnimation
import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

extension LottieText {
  private struct Letter {
    let cluster: OutlinedCluster
    let line: Int
    /// Its number among characters, those that are no spaces, words and lines.
    let places: [Int]
    var x: Double = 0
  }

  func layer(named name: String, _ moment: LottieLowering.Moment) throws -> VectorLayer? {
    guard let document = documents.last(where: { $0.time <= moment.frame }) ?? documents.first else { return nil }
    let overrides = moment.lowering.overrides
    var text = overrides.texts[name] ?? overrides.texts[document.text] ?? document.text
    if let slot, case .text(let own) = overrides.slots[slot] { text = own }
    try moment.lowering.spend(text.utf8.count * (1 + animators.count))
    let lines = try document.lines(of: document.isUppercase ? text.uppercased() : text, layer: name, moment.lowering)
    var (letters, counts) = ([Letter](), [0, 0, 0, 0])
    for line in lines {
      for (index, cluster) in line.enumerated() {
        letters.append(Letter(cluster: cluster, line: counts[3], places: counts))
        let isSpace = cluster.character.properties.isWhitespace
        let endsWord = !isSpace && (index == line.count - 1 || line[index + 1].character.properties.isWhitespace)
        counts = [counts[0] + 1, counts[1] + (isSpace ? 0 : 1), counts[2] + (endsWord ? 1 : 0), counts[3]]
      }
      counts[3] += 1
    }
    let weights = letters.map { letter in
      animators.map {
        $0.weight(
          ofUnit: letter.places[($0.unit - 1).clamped(to: 0...3)], among: counts[($0.unit - 1).clamped(to: 0...3)],
          moment)
      }
    }
    var widths = [Double](repeating: 0, count: lines.count)
    for index in letters.indices {
      let extra = zip(animators, weights[index]).reduce(0) {
        $0 + ($1.0.properties["t"].map(moment.number) ?? 0) * $1.1
      }
      letters[index].x = widths[letters[index].line]
      widths[letters[index].line] += letters[index].cluster.advance + document.tracking + extra
    }
    var spans: [Int: (low: Double, high: Double)] = [:]
    func group(_ letter: Letter) -> Int { letter.places[[2: 2, 3: 3, 4: 3][grouping.unit] ?? 0] }
    for letter in letters {
      spans[group(letter)] = (spans[group(letter)]?.low ?? letter.x, letter.x + letter.cluster.advance)
    }
    let (alignment, box) = (moment[grouping.alignment].point * 0.01, document.box ?? .zero)
    let top = box.minY - document.rise + (document.box == nil ? 0 : document.typeface.ascent * document.size)
    let route = guide.map {
      MeasuredPath(($0.isReversed ? moment[$0.path].contour.reversed : moment[$0.path].contour).path)
    }
    return .group(
      zip(letters, weights).map { letter, weights in
        let (low, high) = spans[group(letter)] ?? (0, 0)
        let pivot = Point(x: mix(low, high, 0.5 + alignment.x / 2) - letter.x, y: alignment.y * document.size)
        let room = (route?.length ?? box.width) - widths[letter.line] + document.tracking
        let origin = Point(
          x: box.minX + room * document.justification + letter.x, y: top + Double(letter.line) * document.lineHeight)
        var placement = Affine.translation(origin)
        let middle = letter.cluster.advance / 2
        if let guide, let (point, way) = route?.place(at: origin.x + middle + moment.number(guide.margin)) {
          placement = Affine.translation(Point(x: -middle, y: origin.y)).then(.rotation(degrees: way.degrees)).then(
            .translation(point))
        }
        return draw(letter.cluster, in: document, weights: weights, about: pivot, moment).transformed(by: placement)
      })
  }

  private func draw(
    _ cluster: OutlinedCluster, in document: Document, weights: [Double], about pivot: Point,
    _ moment: LottieLowering.Moment
  )
    -> VectorLayer
  {
    func each(_ key: String) -> [(value: [Double], weight: Double)] {
      zip(animators, weights).compactMap { animator, weight in animator.properties[key].map { (moment[$0], weight) } }
    }
    func sum(_ key: String) -> Point { each(key).reduce(.zero) { $0 + $1.value.point * $1.weight } }
    func factor(_ key: String, _ axis: Int = 0) -> Double {
      each(key).reduce(1) { $0 * mix(1, $1.value.number(axis) / 100, $1.weight) }
    }
    func color(_ key: String, _ own: Color?) -> Color? {
      own.map(moment.replacing).map { start in
        each(key).reduce(start) { old, change in
          let new = moment.replacing(change.value.color)
          return [\Color.red, \.green, \.blue].map {
            mix(old[keyPath: $0], new[keyPath: $0], change.weight.clamped(to: 0...1))
          }.color
        }
      }
    }
    var layers = cluster.pictures
    if let fill = color("fc", document.fill) { layers.append(.fill(cluster.path, .color(fill.opacity(factor("fo"))))) }
    if let stroke = color("sc", document.stroke), case let width = document.strokeWidth + sum("sw").x, width > 0 {
      var line = StrokeStyle(width: width)
      line.join = .round
      layers.insert(
        .stroke(cluster.path, line, .color(stroke.opacity(factor("so"))), scales: true),
        at: document.hasStrokeAbove ? layers.count : 0)
    }
    let map = Affine.translation(-sum("a")).then(.scale(x: factor("s"), y: factor("s", 1))).then(
      .slant(sum("sk").x, axis: sum("sa").x)
    )
    .then(.rotation(degrees: sum("r").x)).about(pivot).then(.translation(sum("p")))
    return VectorLayer(grouping: layers).faded(to: factor("o")).transformed(by: map)
  }
}

extension LottieText.Document {
  /// In the file's own glyphs if it has them all, and else in the installed font.
  fileprivate func lines(of text: String, layer: String, _ lowering: LottieLowering) throws -> [[OutlinedCluster]] {
    let missing = text.first { typeface.glyphs[$0] == nil && !$0.isNewline && $0 != " " }
    if let missing, !typeface.isInstalled {
      let omission = Omission(
        feature: "fonts", owner: layer,
        finding: "the layer `\(layer.prefix(60))` needs the font `\(typeface.family.prefix(60))` for `\(missing)`",
        remedy: "list that font under `fonts`")
      try [omission].require(ignoring: lowering.ignoring, in: lowering.animation.path)
    }
    var font = typeface.font
    font.size = size
    return text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).flatMap { paragraph in
      guard missing == nil else {
        return wrapped(
          Array(
            lowering.library.fonts.outlines(of: TextRequest(spans: [.init(text: String(paragraph), font: font)]))
              .joined()))
      }
      return wrapped(
        paragraph.map { character in
          var glyph = typeface.glyphs[character] ?? OutlinedCluster(advance: 28, character: " ")
          (glyph.path, glyph.advance) = (
            glyph.path.transformed(by: .scale(x: size / 100, y: size / 100)), glyph.advance * size / 100
          )
          return glyph
        })
    }
  }

  private func wrapped(_ clusters: [OutlinedCluster]) -> [[OutlinedCluster]] {
    guard let box else { return [clusters] }
    var (lines, line, width) = ([[OutlinedCluster]](), [OutlinedCluster](), 0.0)
    for cluster in clusters {
      if width + cluster.advance > box.width, cluster.character != " ", !line.isEmpty {
        let space = line.lastIndex { $0.character == " " }
        lines.append(Array(line[..<(space ?? line.count)]))
        line = space.map { Array(line[($0 + 1)...]) } ?? []
        width = line.reduce(0) { $0 + $1.advance + tracking }
      }
      line.append(cluster)
      width += cluster.advance + tracking
    }
    return lines + [line]
  }
}

extension LottieText.Animator {
  /// How much of its change a unit gets.
  fileprivate func weight(ofUnit index: Int, among count: Int, _ moment: LottieLowering.Moment) -> Double {
    let ends = [start, end].map {
      (moment.number($0) + moment.number(offset)) * (countsPercent ? Double(count) / 100 : 1)
    }
    let (low, high, place) = (min(ends[0], ends[1]), max(ends[0], ends[1]), Double(index))
    let along = high > low ? ((place + 0.5 - low) / (high - low)).clamped(to: 0...1) : place >= high ? 1 : 0
    let share: Double =
      switch shape {
      case 2: along
      case 3: 1 - along
      case 4: 1 - abs(2 * along - 1)
      case 5: (1 - pow(2 * along - 1, 2)).squareRoot()
      case 6: (1 - cos(2 * .pi * along)) / 2
      default: min(high, place + 1) - max(low, place)
      }
    let (first, last) = (
      (moment.number(easeLow) / 100).clamped(to: -1...1), (moment.number(easeHigh) / 100).clamped(to: -1...1)
    )
    let curve = UnitCurve.bezier(
      Point(x: max(0, first), y: max(0, -first)), Point(x: 1 - max(0, last), y: 1 - max(0, -last)))
    let softness = shape == 1 ? max(moment.share(smoothness), 1e-9) : 1
    return ((curve.value(at: share) - 0.5) / softness + 0.5).clamped(to: 0...1) * moment.number(amount) / 100
  }
}
