# Run `micromamba create -f environment.yml` (or `conda env create`) from the checkout.
name: beadwork
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - pip
  - pip: # Snakemake is not on conda-forge
      - -r requirements.txt
      - -e .
