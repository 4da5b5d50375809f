"""Words and draws what playtesting found: terminal text, CSV, charts, the HTML report, storyboards."""
