"""One codec for each way in which A2A is written as JSON. gRPC reaches them through ProtoJSON."""
