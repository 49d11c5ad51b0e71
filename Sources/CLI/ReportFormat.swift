enum ReportFormat: String, CaseIterable, Sendable {
  case text, json
}
