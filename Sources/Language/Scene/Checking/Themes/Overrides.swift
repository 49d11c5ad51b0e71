import FlipbookCore
import FlipbookSyntax

/// Names that a scene and its imports declare. A file's own override those of the files that it imports.
struct Overrides {
  struct Item {
    /// The top-level key that it stands under.
    let section: String
    let entry: Node.Entry
    /// Canonical.
    let path: String
    /// The file's place among the imports, which is 0 for the scene, and the entry's place in its section.
    let rank: (file: Int, entry: Int)

    var isImported: Bool { rank.file > 0 }
  }

  /// For each name, the items that nothing overrides. More than one is a clash.
  private var standing: [String: [Item]] = [:]

  /// One for each name: the scene's first, then those of each import in turn.
  var items: [Item] { standing.values.compactMap(\.last).sorted { $0.rank < $1.rank } }

  subscript(name: String) -> Item? { standing[name]?.last }

  mutating func add(_ item: Item, overriding imported: Set<String>) {
    standing[item.entry.key] = (standing[item.entry.key] ?? []).filter { !imported.contains($0.path) } + [item]
  }

  /// Another item of that name, if neither overrides the other.
  func rival(of item: Item) -> Item? { standing[item.entry.key]?.dropLast().last }

  func requireNoRival(of item: Item) throws(Diagnostic) {
    guard let rival = rival(of: item) else { return }
    let name = item.entry.key
    let isOneFile = rival.path == item.path
    throw Diagnostic(
      rule: "duplicate-definition",
      isOneFile
        ? "`\(name)` is both a param and a `let`" : "`\(name)` is also declared in `\(rival.entry.keySpan.file.path)`",
      hint: isOneFile ? "rename one" : "rename one of them, or declare it in the scene", at: item.entry.keySpan)
  }
}
