site_name: Our club
theme: material

plugins:
  - search
  - roundshot:
      games:
        # The spreadsheet's columns are the game's stat line.
        - name: GAME_NAME
          units: units.csv
