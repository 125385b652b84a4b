// Go's net/http, giving one constant reply (its argument) to every request.
package main

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
)

func main() {
	reply := []byte(os.Args[1])
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("listening on http://%s\n", listener.Addr())
	log.Fatal(http.Serve(listener, http.HandlerFunc(func(out http.ResponseWriter, request *http.Request) {
		io.Copy(io.Discard, request.Body)
		out.Header().Set("Content-Type", "application/json")
		out.Write(reply)
	})))
}
