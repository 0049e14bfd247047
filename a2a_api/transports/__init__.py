"""JSON-RPC, HTTP+JSON and gRPC: each finds the operation and its codec, and words the errors."""
