"""Optional, local help for HR: a review brief and a check of the scans. Both give hints and decide nothing."""
