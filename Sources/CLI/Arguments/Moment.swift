import FlipbookCore
import FlipbookExpression
import FlipbookTerminal

/// A time on the command line. One in frames means nothing until the scene's frame rate is known.
enum Moment {
  case seconds(Fraction)
  case frames(Fraction)

  static let type: OptionType<Moment> = OptionType(
    expected: "a time from 0 on, such as `1.5`, `1.5s`, `250ms`, `12f` or `1:30.5`"
  ) { text in
    let amount = OptionType<Fraction>.time.parse
    if let seconds = Double(clockTime: text) { return .seconds(Fraction(approximating: seconds)) }
    guard text.hasSuffix("f"), !text.hasSuffix("sf") else { return amount(text).map(Moment.seconds) }
    return amount(String(text.dropLast())).map(Moment.frames)
  }

  func time(at frameRate: Fraction) -> Fraction {
    switch self {
    case .seconds(let time): time
    case .frames(let count) where count.denominator == 1: frameRate.time(ofFrame: count.numerator)
    case .frames(let count): Fraction(approximating: count.value / frameRate.value)
    }
  }
}
