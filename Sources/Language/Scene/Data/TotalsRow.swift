import FlipbookCore
import FlipbookExpression

/// Finds a last row that sums up the others, which a chart would otherwise show as data.
enum TotalsRow {
  private static let labels: Set<String> = Set(
    """
    total,totals,grand total,sum,summe,gesamt,gesamtsumme,gesamtergebnis,insgesamt,total général,totaux,somme,totales,\
    total general,total geral,suma,soma,totale,totale complessivo,totaal,eindtotaal,totalt,summa,totalsumma,i alt,yhteensä,\
    razem,suma końcowa,łącznie,ogółem,celkem,spolu,összesen,végösszeg,ukupno,toplam,genel toplam,σύνολο,итого,всего,\
    общий итог,разом,усього,всього,общо,المجموع,الإجمالي,סהכ,סה כ,סך הכל,कुल,รวม,tổng,tổng cộng,jumlah,\
    合計,総計,計,合计,总计,總計,합계,총계,계
    """.split(separator: ",").map(String.init))
  /// These also start the names of things, so they count only in a row that adds up.
  private static let weakLabels: Set<String> = ["all", "overall", "alle", "ensemble", "todos"]

  /// Its index, if `options` drop it. `line` gives a row's line in `file`.
  static func indexToDrop(among rows: [Record], options: DataOptions, in file: SourceFile, line: (Int) -> Int)
    throws(Diagnostic) -> Int?
  {
    guard options.dropsTotals != false else { return nil }
    func filled(_ row: Record) -> [Value] { row.values.filter { !$0.text.isEmpty } }
    // A note may stand below the table, and an average below the total.
    let last = rows.indices.suffix(4).filter { $0 > 0 && filled(rows[$0]).count > 1 }
    for index in last {
      let cells = filled(rows[index])
      let hasFigures = cells.contains { $0.number != nil || $0.cell?.meaning == .ambiguous }
      let texts = cells.filter { $0.number == nil }.map(\.text)
      for (place, label) in (texts.isEmpty ? [""] : texts).enumerated() {
        let words = label.prefix { $0 != "(" }.lowercased().split { !$0.isLetter && !$0.isNumber }.map(String.init)
        let isLabelled = hasFigures && labels.contains(words.joined(separator: " "))
        let mayBeLabelled =
          words.isEmpty
          ? options.dropsTotals == true && rows[index].values[0].text.isEmpty
          : words.contains(where: labels.contains) || weakLabels.contains(words[0])
        let isLast = index == last.last
        guard
          isLabelled && isLast && place == 0
            || (isLabelled || mayBeLabelled && isLast) && addsUp(rows[index], rows[..<index]),
          isLast || rows[(index + 1)...].allSatisfy({ filled($0).count < 2 || isSummary($0) })
        else { continue }
        guard options.dropsTotals == nil else { return index }
        throw file.error(
          "the row `\(label.prefix(40))` holds totals, which would count as data",
          hint: "write " + options.spelling(of: .totals, "drop", "keep"), line: line(index))
      }
    }
    return nil
  }

  private static func isSummary(_ row: Record) -> Bool {
    row.values.contains { ["average", "avg", "mean", "median", "min", "max", "count"].contains($0.text.lowercased()) }
  }

  /// In some column, to within what rounding each cell may have cost.
  private static func addsUp(_ total: Record, _ rows: ArraySlice<Record>) -> Bool {
    zip(total.names, total.values).contains { name, value in
      guard let stated = value.number, stated != 0, rows.count > 1 else { return false }
      return abs(rows.reduce(0) { $0 + ($1[name]?.number ?? 0) } - stated) <= 0.005 * abs(stated)
    }
  }
}
