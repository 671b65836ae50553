"""The only code that uses the network, for `pull` and `new --from ADDRESS`. A test fails if any other source could."""
