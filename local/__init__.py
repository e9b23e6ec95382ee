"""What never deploys: the command line, the Bot API stand-in, the playground and the benchmarks."""
