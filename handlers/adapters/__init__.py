"""DynamoDB, SQS and the Bot API, each behind its port."""
