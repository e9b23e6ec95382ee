"""Versioned records in one DynamoDB table."""
