- id: diens
  name: diens
  description: "Find what misgenders the people in a table. Give it `args: [--people, staff.csv]`."
  entry: diens check
  language: python
  files: '(?i)\.(txt|md|markdown|html?|docx|srt|vtt)$'
  require_serial: true
