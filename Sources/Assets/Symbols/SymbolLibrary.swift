import FlipbookCore
import FlipbookPlatform
import Synchronization

/// An icon in the unit square, with y downward.
package struct Symbol: Sendable {
  package let outlines: [Outline]
}

/// Bootstrap's icons, by their own names and by those of SF Symbols.
package final class SymbolLibrary: Sendable {
  private let folder: String
  private let listing: Memo<Set<String>> = Memo()
  private let symbols: Memo<Symbol> = Memo()
  private let paths: Mutex<[String]> = Mutex([])

  package init(folder: String = "/usr/share/bootstrap-icons/svg") { self.folder = folder }

  package var loadedPaths: [String] { paths.withLock { $0 } }

  package func symbol(named name: String) throws(Diagnostic) -> Symbol {
    try symbols.value(for: name) { () throws(Diagnostic) in
      let names = SymbolNames(icons: try icons())
      // Only a name from the folder's own listing is ever opened.
      guard let match = names.match(for: name) else {
        throw Diagnostic(
          rule: "unknown-symbol", "there is no symbol `\(name)`", hint: SymbolSuggester(names: names).hint(for: name))
      }
      var ink = try shapes(of: match.icon)
      if let enclosure = match.enclosure { ink = enclosure.shapes(of: ink, inside: try shapes(of: enclosure.icon)) }
      return Symbol(outlines: ink.map(Outline.init))
    }
  }

  private func shapes(of icon: String) throws(Diagnostic) -> [Path] {
    let path = "\(folder)/\(icon).svg"
    paths.withLock { if !$0.contains(path) { $0.append(path) } }
    return try iconShapes(inSVG: readFile(at: path), path: path)
  }

  /// Bootstrap's names for the installed icons.
  func icons() throws(Diagnostic) -> Set<String> {
    try listing.value(for: folder) { () throws(Diagnostic) in
      var names: Set<String> = []
      do {
        try forEachName(inFolder: folder) { if $0.hasSuffix(".svg") { names.insert(String($0.dropLast(4))) } }
      } catch {
        throw Diagnostic(
          rule: "missing-symbols", "the icons that symbols are drawn from are not in `\(folder)`",
          hint: "install the Debian package `bootstrap-icons`")
      }
      return names
    }
  }
}
