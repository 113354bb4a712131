description: Offer the table that was last shown as a CSV or Excel file.
understood:
  en: "Export the last table as {format}"
  ko: "마지막 표를 {format} 파일로 내보내기"
examples:
  en: ["Export it to {format}", "Download the table as a {format} file", "Export the table"]
  ko: ["{format}로 내보내줘", "그 표 {format} 파일로 다운로드", "{format} 파일로 만들어줘", "{format}로 뽑아줘"]
slots:
  format:
    type: choice
    default: xlsx
    options:
      xlsx: [xlsx, excel, spreadsheet, 엑셀]
      csv: [csv]
steps:
  - tool: export_table
    args: {format: "{format}"}
