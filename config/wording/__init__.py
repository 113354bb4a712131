"""Everything that people read in Staffroom, gathered for the message catalogues."""
