import FlipbookCore

// In `{fill: #fff}` the comment takes the closing bracket with it, so libyaml gives up, often lines later.
extension SourceText {
  /// Found by a rough scan that steps over quotes, comments and block text.
  var unquotedColorsInFlow: [Diagnostic] {
    var found: [Diagnostic] = []
    var offset: Int = 0
    var depth: Int = 0
    var previous: Unicode.Scalar = "\n"
    while offset < scalars.count {
      let scalar = scalars[offset]
      let startsValue = ":,[{-\n".unicodeScalars.contains(previous)
      var end = offset + 1
      switch scalar {
      case "\"" where startsValue, "'" where startsValue:
        end = endOfQuote(at: offset)
      case "|" where startsValue && depth == 0, ">" where startsValue && depth == 0:
        end = endOfBlockText(at: offset)
      case "[", "{": if startsValue || depth > 0 { depth += 1 }
      case "]", "}": depth = max(0, depth - 1)
      case "#" where startsValue || scalars[offset - 1] == " ":
        end = line(at: offset).upperBound
        guard depth > 0, startsValue, let color = String(scalars: scalars[offset..<end].prefix(10)).leadingHexColor,
          let next = scalars[(offset + color.count)..<end].first(where: { $0 != " " }),
          ",]}".unicodeScalars.contains(next)
        else { break }
        end = offset + color.count
        found.append(.unquotedColor(color, at: span(at: offset, to: end)))
      default: break
      }
      if scalar != " " { previous = scalars[end - 1] }
      offset = end
    }
    return found
  }

  private func endOfQuote(at start: Int) -> Int {
    let quote = scalars[start]
    var end = start + 1
    while end < scalars.count {
      let isEscape = scalars[end...].starts(with: quote == "'" ? ["'", "'"] : ["\\"] as [Unicode.Scalar])
      if !isEscape, scalars[end] == quote { return end + 1 }
      end += isEscape ? 2 : 1
    }
    return scalars.count
  }

  /// Block text runs on while lines are blank, or indented further than its key.
  private func endOfBlockText(at start: Int) -> Int {
    let first = line(at: start)
    let indent = scalars[first].prefix { $0 == " " || $0 == "-" }.count
    let last = scalars[..<start].last { $0 != " " }
    var end = first.upperBound
    while end + 1 < scalars.count {
      let next = line(at: end + 1)
      let spaces = scalars[next].prefix { $0 == " " }.count
      guard spaces == next.count || spaces > indent - (last == "-" ? 2 : 0) else { break }
      end = next.upperBound
    }
    return end
  }
}
