"""What `init` needs: finding the vaults, and writing the settings."""
