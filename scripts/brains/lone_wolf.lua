-- A wolf that has never learned to flank. tests/animals.yaml compares the two.

return require("brains/wolf"):without("flank")
