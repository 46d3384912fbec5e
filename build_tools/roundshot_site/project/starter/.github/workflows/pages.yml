# Publishes the site on every push. In the repository's settings, set Pages > Source to "GitHub Actions".
name: Publish the site

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          # A site built with 3.13 starts fastest.
          python-version: "3.13"
      - id: pages
        uses: actions/configure-pages@v6
      - run: pip install -r requirements.txt pytest
      # Status 5 means that there are no tests, which is no reason not to publish.
      - run: pytest || test $? -eq 5
      - run: roundshot build . --out site --site-url "$SITE_URL/"
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v5
