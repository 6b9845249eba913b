site_name: rlike
theme: readthedocs
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            show_source: false
            show_root_toc_entry: false
            show_bases: false
            show_if_no_docstring: true
            docstring_style: null
            members_order: source
nav:
  - Getting started: index.md
  - r-to-python.md
  - formulas.md
  - regression.md
  - porting.md
  - handouts.md
  - checking.md
  - numpy-and-pandas.md
  - files.md
  - data.md
  - autoencoders.md
  - figures.md
  - gallery.md
  - differences.md
  - performance.md
  - architecture.md
  - Reference:
      - functions.md
      - reference/values.md
      - reference/base.md
      - reference/graphics.md
      - reference/stats.md
      - reference/regression.md
      - reference/clustering.md
      - reference/classification.md
      - reference/density.md
      - reference/projection.md
      - reference/crosscheck.md
      - reference/prtools.md
