package browser

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// PublicHost is the manual's. The browser and the client are told that it is on loopback, so it is never looked up.
const PublicHost = "table.example.org"

// Proxy starts nginx or caddy in front of the table, with the manual's lines for it, and serves the table again with
// that public address. From then on URL is the proxy's. It must come before the first page is opened.
// It gives the file that the proxy logs to.
func (table *Table) Proxy(program, lines string) (log string) {
	t := table.t
	t.Helper()
	if testing.Short() {
		t.Skip("proxies are left out by -short")
	}
	path, err := exec.LookPath(program)
	if err != nil {
		path, err = exec.LookPath("/usr/sbin/" + program)
	}
	if err != nil && os.Getenv("CI") != "true" {
		t.Skipf("%s is not installed", program)
	}
	table.check(err)
	spare, err := net.Listen("tcp", "127.0.0.1:0")
	table.check(err)
	front, folder := spare.Addr().String(), t.TempDir()
	_, port, _ := net.SplitHostPort(front)
	table.check(spare.Close())
	table.trust(table.certify(folder), front)

	back := strings.TrimPrefix(table.URL, "http://")
	table.URL = "https://" + PublicHost + ":" + port
	table.public = table.URL
	table.stop()
	table.start(back)

	config := filepath.Join(folder, "config")
	arguments := []string{"run", "--adapter", "caddyfile", "--config", config}
	if program == "nginx" {
		arguments = []string{"-p", folder, "-e", "stderr", "-c", config}
		lines = "daemon off; master_process off; pid pid; events {} http { access_log off; client_body_temp_path temp; " +
			"proxy_temp_path temp; " +
			"fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;\n" + lines + "}"
	} else {
		lines = "{\nadmin off\nauto_https off\n}\n" +
			strings.Replace(lines, " {\n", ":"+port+" {\nbind 127.0.0.1\ntls /etc/ssl/table/cert.pem /etc/ssl/table/key.pem\n", 1)
	}
	lines = strings.NewReplacer("127.0.0.1:7420", back, "listen 443", "listen "+front, "/etc/ssl/table", folder).Replace(lines)
	table.check(os.WriteFile(config, []byte(lines), 0o600))
	proxy := exec.Command(path, arguments...)
	logged, err := os.Create(filepath.Join(folder, "log"))
	table.check(err)
	proxy.Env, proxy.Stderr = []string{"HOME=" + folder}, logged
	table.check(proxy.Start())
	// It must outlast the pages, which would log its end as an error.
	t.Cleanup(func() {
		_ = proxy.Process.Kill()
		_ = proxy.Wait()
		_ = logged.Close()
		if text, _ := os.ReadFile(logged.Name()); t.Failed() {
			t.Logf("%s logged:\n%s", program, text)
		}
	})
	table.await("the proxy never listened at "+front, func() bool {
		connection, err := net.Dial("tcp", front)
		return err == nil && connection.Close() == nil
	})
	return logged.Name()
}

// certify writes cert.pem and key.pem.
func (table *Table) certify(folder string) *x509.Certificate {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	table.check(err)
	wanted := &x509.Certificate{DNSNames: []string{PublicHost}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour)}
	signed, err := x509.CreateCertificate(rand.Reader, wanted, wanted, key.Public(), key)
	table.check(err)
	secret, err := x509.MarshalPKCS8PrivateKey(key)
	table.check(err)
	for name, block := range map[string]*pem.Block{
		"cert.pem": {Type: "CERTIFICATE", Bytes: signed}, "key.pem": {Type: "PRIVATE KEY", Bytes: secret},
	} {
		table.check(os.WriteFile(filepath.Join(folder, name), pem.EncodeToMemory(block), 0o600))
	}
	certificate, err := x509.ParseCertificate(signed)
	table.check(err)
	return certificate
}

// trust has the client and the browser accept this one certificate, and connect to nothing but loopback.
func (table *Table) trust(certificate *x509.Certificate, front string) {
	roots := x509.NewCertPool()
	roots.AddCert(certificate)
	table.transport = &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: roots},
		DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, front)
		},
	}
	fingerprint := sha256.Sum256(certificate.RawSubjectPublicKeyInfo)
	table.browserFlags = []chromedp.ExecAllocatorOption{
		chromedp.Flag("ignore-certificate-errors-spki-list", base64.StdEncoding.EncodeToString(fingerprint[:])),
		chromedp.Flag("host-resolver-rules", "MAP "+PublicHost+" 127.0.0.1, MAP * ~NOTFOUND"),
		chromedp.Flag("no-proxy-server", true),
	}
}
