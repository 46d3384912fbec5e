site_name: Our club
theme: material

plugins:
  - search
  - roundshot:
      # Built-in games to include: any of fantasy, warmaster and heresy.
      games: [fantasy]
      calculators: calculators
      targets: targets.csv
